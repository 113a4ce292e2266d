import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The path of a built worker, or null in a bundle that left it behind. It is spelled so that bundlers ignore it. */
export function findWorkerFile(name: string): string | null {
  // A CommonJS bundle has no import.meta.url.
  if (!import.meta.url?.startsWith('file:')) return null;
  const path = join(dirname(fileURLToPath(import.meta.url)), `${name}.worker.js`);
  return existsSync(path) ? path : null;
}
