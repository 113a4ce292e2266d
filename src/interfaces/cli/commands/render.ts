import { join, parse } from 'node:path';
import { type Command, Option } from 'commander';
import { selectPages } from '../../../api/page-selection.ts';
import type { RenderOptions } from '../../../engines/render/index.ts';
import { PdfError } from '../../../model/errors.ts';
import { RENDER_OPTIONS } from '../../../model/options/page.ts';
import { RUN_OPTIONS } from '../../../model/options/reading.ts';
import { toUnicodePath } from '../../../platform/node/paths.ts';
import { type DocumentFlags, defineDocumentCommand, type Job } from '../document-command.ts';
import { readOptions } from '../flags.ts';
import { addFlags, readFlags } from '../option-flags.ts';
import { getExtension, inferFormat } from '../output-format.ts';
import { toPrintable } from '../terminal.ts';

type Flags = DocumentFlags & RenderOptions & { out?: string };

export function define(command: Command): void {
  defineDocumentCommand<Flags>(command, run)
    .addOption(new Option('--out <directory>', 'write NAME-PAGE.png for each page here').conflicts('output'))
    .addOption(new Option('--format <format>', 'png, unless -o ends in .jpg').choices(['png', 'jpeg']));
  addFlags(command, { ...RENDER_OPTIONS, ...RUN_OPTIONS }, { scale: ['dpi'] });
}

/** Yields one picture, or with `--out` the paths of the pictures. */
async function* run(job: Job<Flags>): AsyncGenerator<string | Uint8Array> {
  const { out, output, pages } = job.flags;
  const format = job.flags.format ?? inferFormat(output, ['png', 'jpeg']);
  const pdf = await job.open();
  const numbers = selectPages(pages, pdf.pageCount);
  if (!out && numbers.length > 1) {
    throw new PdfError('BAD_OPTION', `give --out DIRECTORY for ${numbers.length} pages, or choose one with --pages`);
  }
  const stem = job.file === '-' ? 'page' : toUnicodePath(parse(job.file).name);
  const directory = out ? await job.openDirectory(out) : undefined;
  const options = { ...readFlags<RenderOptions>(job.flags, RENDER_OPTIONS), format };
  for await (const { number, image } of pictures(job, options, numbers)) {
    job.warn(image.warnings);
    if (!out || !directory) return yield image.data;
    const padded = String(number).padStart(String(pdf.pageCount).length, '0');
    const name = await directory.save(
      `${stem}-${padded}${getExtension(format === 'jpeg' ? 'jpeg' : 'png')}`,
      image.data,
    );
    yield `${toPrintable(join(out, name))}\n`;
  }
}

/** Threads open the file again, which a pipe does not allow. */
async function* pictures(job: Job<Flags>, options: RenderOptions, numbers: number[]) {
  if (numbers.length > 1 && job.inputPath) {
    yield* (await import('../../../api/extract.ts')).renderPages(job.source, { ...options, ...readOptions(job.flags) });
    return;
  }
  const pdf = await job.open();
  for (const number of numbers) yield { number, image: await (await pdf.page(number)).render(options) };
}
