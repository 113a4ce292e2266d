import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** `{ path, truth }` for each NAME.pdf in `pdfDirectory`. `truth` is NAME.json, parsed, or NAME.md in `truthDirectory`. */
export const listSamples = (pdfDirectory, truthDirectory, extension = '.json') =>
  readdirSync(pdfDirectory)
    .filter((file) => file.endsWith('.pdf'))
    .sort()
    .map((file) => {
      const text = readFileSync(join(truthDirectory, file.replace(/\.pdf$/, extension)), 'utf8');
      return { path: join(pdfDirectory, file), truth: extension === '.json' ? JSON.parse(text) : text };
    });
