// What the commands that read one PDF share: FILE, the reading flags, the output and the warnings.
import { once } from 'node:events';
import { statSync } from 'node:fs';
import type { Command } from 'commander';
import type { Output, OutputDirectory } from '#platform/output';
import { type Document, open, type PagesOptions } from '../../api/document.ts';
import type { ExtractOptions } from '../../api/extract.ts';
import type { Page } from '../../api/page.ts';
import type { Source } from '../../api/source.ts';
import { PdfError } from '../../model/errors.ts';
import type { Result } from '../../model/result.ts';
import { replaceControlCharacters } from '../../output/control-characters.ts';
import { encodePath, findLossyMatches } from '../../platform/node/paths.ts';
import { addReadFlags, type ReadFlags, readOptions } from './flags.ts';
import { WarningPrinter } from './terminal.ts';

export interface DocumentFlags extends ReadFlags {
  output?: string;
  quiet?: boolean;
}

const STDIN_DESCRIPTOR = 0;

/** One run of a command on one PDF. */
export class Job<Flags extends DocumentFlags = DocumentFlags> {
  /** The path as given, or `-`. */
  readonly file: string;
  readonly flags: Flags;
  readonly #warnings = new WarningPrinter();
  readonly #chunks: Uint8Array[] = [];
  #document: Document | undefined;
  #inputVersion: string | undefined;

  constructor(file: string, flags: Flags) {
    const matches = file.includes('\ufffd') ? findLossyMatches(file) : [];
    this.file = matches.length === 1 ? matches[0] : file;
    this.flags = flags;
  }

  get source(): Source {
    if (this.file === '-') return this.#input();
    // A command that opens the file twice must get the same version of it.
    const version = getFileVersion(this.file);
    this.#inputVersion ??= version;
    if (version !== this.#inputVersion)
      throw new PdfError('IO_ERROR', `${this.file} was modified while it was being read`);
    return this.file;
  }

  /** The path of the input, if it is a regular file. */
  get inputPath(): string | undefined {
    return this.file !== '-' && getFileVersion(this.file) ? this.file : undefined;
  }

  /** A directory for the outputs of this input. */
  async openDirectory(path: string): Promise<OutputDirectory> {
    return new (await import('#platform/output')).OutputDirectory(path, this.inputPath);
  }

  /** Standard input is kept, since some commands read the document twice. */
  async *#input(): AsyncIterable<Uint8Array> {
    if (this.#chunks.length > 0) return yield* this.#chunks;
    for await (const chunk of process.stdin) {
      this.#chunks.push(chunk);
      yield chunk;
    }
  }

  /** The document, which is closed when the command ends. */
  async open(options: ExtractOptions = {}): Promise<Document> {
    this.#document ??= await open(this.source, { ...readOptions(this.flags), ...options });
    return this.#document;
  }

  /** The selected pages. It fails when none of them could be read. */
  async *pages(options: PagesOptions = {}): AsyncGenerator<Page> {
    let anyRead = false;
    for await (const page of (await this.open()).pages({ ...readOptions(this.flags), ...options })) {
      this.warn(page.warnings);
      anyRead ||= !page.warnings.some((warning) => warning.code === 'PAGE_FAILED');
      yield page;
    }
    if (!anyRead) throw new PdfError('DAMAGED', 'no page could be read');
  }

  /** The selected pages with their numbers, which in a portfolio go on through its members. */
  async *numberedPages(options: PagesOptions = {}): AsyncGenerator<[page: Page, number: number]> {
    const pdf = await this.open();
    if (!pdf.isPortfolio) {
      for await (const page of this.pages(options)) yield [page, page.number];
      return;
    }
    this.#document = undefined;
    await pdf.close();
    const { loadPortfolioPages } = await import('../../api/portfolio.ts');
    yield* loadPortfolioPages(this.source, { ...readOptions(this.flags), ...options }, (warnings) =>
      this.warn(warnings),
    );
  }

  async extract(options: ExtractOptions = {}): Promise<Result> {
    const { extract } = await import('../../api/extract.ts');
    const result = await extract(this.source, { ...readOptions(this.flags), ...options });
    this.warn(result.warnings);
    return result;
  }

  warn(warnings: Result['warnings']): void {
    if (!this.flags.quiet) this.#warnings.print(warnings);
  }

  async finish(): Promise<void> {
    // Damage may come to light at any page, so the document's warnings come last.
    this.warn(this.#document?.warnings ?? []);
    this.#warnings.finish();
    await this.#document?.close();
  }
}

/**
 * Makes `command` read FILE and write what `run` returns to stdout or `-o`. `run` may be a generator, to stream,
 * and gets any further arguments that the command declares.
 */
export function defineDocumentCommand<Flags extends DocumentFlags>(
  command: Command,
  run: (job: Job<Flags>, ...rest: string[]) => Output | Promise<Output>,
): Command {
  return addReadFlags(command.argument('<file>', 'a PDF, or - for stdin'))
    .option('-o, --output <file>', 'write here instead of stdout')
    .option('-q, --quiet', 'print no warnings')
    .action(async () => {
      const [file, ...rest] = command.args;
      const job = new Job(file, command.opts() as Flags);
      const { output } = job.flags;
      if (output && output !== '-') {
        (await import('#platform/output')).checkIsNotInput(output, file === '-' ? STDIN_DESCRIPTOR : job.file);
      }
      try {
        await writeOutput(await run(job, ...rest), output);
      } finally {
        await job.finish();
      }
    });
}

/** Empty unless `path` is a regular file. An error is left for `open` to report. */
function getFileVersion(path: string): string {
  try {
    const stats = statSync(encodePath(path));
    return stats.isFile() ? `${stats.ino} ${stats.size} ${stats.mtimeMs}` : '';
  } catch {
    return '';
  }
}

export async function writeOutput(data: Output, path: string | undefined): Promise<void> {
  if (path && path !== '-') return (await import('#platform/output')).writeNamedFile(path, data);
  for await (const chunk of typeof data === 'string' || data instanceof Uint8Array ? [data] : data) {
    if (typeof chunk !== 'string' && process.stdout.isTTY) {
      throw new PdfError('BAD_OPTION', 'the output is binary: give a file with -o, or redirect it');
    }
    const safeChunk = typeof chunk === 'string' ? replaceControlCharacters(chunk) : chunk;
    if (!process.stdout.write(safeChunk)) await once(process.stdout, 'drain');
  }
}
