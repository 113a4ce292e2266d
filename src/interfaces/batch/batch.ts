import { createHash } from 'node:crypto';
import { type Stats, statSync } from 'node:fs';
import { mkdir, readdir, rm } from 'node:fs/promises';
import { dirname, join, resolve, sep } from 'node:path';
import { waitForNextTurn } from '#platform/event-loop';
import { getEntryStats, PARTIAL_SUFFIX, STATE_DIRECTORY } from '#platform/output';
import manifest from '../../../package.json' with { type: 'json' };
import { PdfError, type Warning } from '../../model/errors.ts';
import { checkValue, createOptionError } from '../../model/option-checks.ts';
import { parseTemplateText } from '../../model/options/records.ts';
import type { Template } from '../../model/record.ts';
import { encodePath, toUnicodePath } from '../../platform/node/paths.ts';
import { createAbortError, type Failure, toError, toFailure } from './failure.ts';
import { FORMAT_NAMES, FORMATS, type Format } from './formats.ts';
import { findInputs, type InputFile, type Inputs } from './inputs.ts';
import { Journal } from './journal.ts';
import { acquireLock } from './lock.ts';
import { type FormatOptions, parseOperationOptions } from './options.ts';
import type { PoolOptions } from './pool.ts';
import { writeReport } from './reports.ts';
import { LocalRunner, type Runner } from './runner.ts';

export interface BatchOptions extends Omit<FormatOptions, 'template'>, PoolOptions {
  /** For the format `records`: a built-in name, or a template as an object or as JSON text. */
  template?: string | Template;
  /** The directory for the outputs, which mirrors the directories of the inputs. */
  out: string;
  /** `markdown` by default. */
  format?: Format;
  /** Converts files whose outputs are up to date too. */
  force?: boolean;
  signal?: AbortSignal;
  /** Called after each file. */
  onProgress?: (progress: BatchProgress) => void;
  /** From `queueRunner`: workers convert the files. The batch closes it. */
  runner?: Runner;
}

export interface FailedFile extends Failure {
  input: string;
}

export interface ConvertedFile {
  input: string;
  output: string;
  warnings: Warning[];
}

export type FileReport =
  | ({ status: 'converted' } & ConvertedFile)
  | ({ status: 'skipped' } & ConvertedFile)
  | ({ status: 'failed' } & FailedFile);

export interface BatchProgress {
  done: number;
  total: number;
  file: FileReport;
}

export interface BatchResult {
  converted: number;
  /** Files whose outputs were up to date. */
  skipped: number;
  failures: FailedFile[];
  /** The path of the report, when there are failures. */
  report: string | null;
  /** The files that have warnings, skipped ones too. */
  warnings: ConvertedFile[];
  /** The path of their report, when there are any. */
  warningReport: string | null;
}

/** Skipping a file waits for nothing, so the event loop has to be given its turns. */
const FILES_PER_TURN = 500;

/**
 * Converts files, directories and globs. A file that fails is reported and stops nothing. Run again, it does only the
 * files that are new, changed, failed or unfinished.
 */
export async function batch(inputs: string | readonly string[], options: BatchOptions): Promise<BatchResult> {
  const { out, format = 'markdown', force, signal, onProgress, runner: givenRunner, ...rest } = options;
  const { threads, timeoutMs, memoryMb, limits, ocrData, ...formatOptions } = rest;
  const runner = givenRunner ?? new LocalRunner({ threads, timeoutMs, memoryMb, limits, ocrData });
  const stop = (): void => void runner.close();
  signal?.addEventListener('abort', stop);
  try {
    if (typeof out !== 'string' || out === '') throw createOptionError('out', 'a directory', out);
    checkValue('format', format, { choices: FORMAT_NAMES });
    if (givenRunner && options.password !== undefined) {
      throw new PdfError('BAD_OPTION', 'a password is never put on a queue: give it to the workers');
    }
    const { template } = formatOptions;
    const templateText = typeof template === 'object' ? JSON.stringify(template) : template;
    const checked = parseOperationOptions(format, { ...formatOptions, template: templateText });
    // A bad template would otherwise fail each file in turn.
    if (templateText !== undefined) {
      await (await import('../../analysis/records/index.ts')).compileTemplate(parseTemplateText(templateText));
    }
    return await new Batch({ out: resolve(out), format, options: checked, force, signal, onProgress, runner }).run(
      inputs,
    );
  } catch (error) {
    throw 'syscall' in Object(error) ? toError(toFailure(error)) : error;
  } finally {
    signal?.removeEventListener('abort', stop);
    await runner.close();
  }
}

interface Plan extends Pick<BatchOptions, 'out' | 'force' | 'signal' | 'onProgress'> {
  format: Format;
  options: FormatOptions;
  runner: Runner;
}

class Batch {
  readonly #plan: Plan;
  readonly #result: BatchResult = {
    converted: 0,
    skipped: 0,
    failures: [],
    report: null,
    warnings: [],
    warningReport: null,
  };
  /** The password is left out: it changes no output, and nothing of it may be stored. */
  readonly #settings: string;
  /** Where a killed writer may have left part of a file. */
  readonly #directoriesToClean = new Set<string>();
  #total = 0;

  constructor(plan: Plan) {
    this.#plan = plan;
    this.#settings = JSON.stringify([manifest.version, plan.format, { ...plan.options, password: undefined }]);
  }

  async run(patterns: string | readonly string[]): Promise<BatchResult> {
    const { out, signal } = this.#plan;
    const inputs = await findInputs([patterns].flat(), signal);
    if (signal?.aborted) throw createAbortError(signal);
    this.#total = inputs.files.size + inputs.unreadable.length;
    const stateDirectory = join(out, STATE_DIRECTORY);
    await mkdir(stateDirectory, { recursive: true });
    using _lock = acquireLock(join(stateDirectory, 'lock.db'));
    using journal = await Journal.open(out, (realPath) => inputs.files.has(realPath));
    for (const output of journal.listUnfinished()) this.#directoriesToClean.add(dirname(join(out, output)));
    this.#directoriesToClean.add(stateDirectory).add(out);
    await this.#convertAll(inputs, journal);
    const result = this.#result;
    result.report = await writeReport(out, 'failures', result.failures);
    result.warningReport = await writeReport(out, 'warnings', result.warnings);
    await this.#removePartialFiles();
    return result;
  }

  async #convertAll({ files, unreadable }: Inputs, journal: Journal): Promise<void> {
    const { runner, signal } = this.#plan;
    const remaining = files.entries();
    const errors: unknown[] = [];
    for (const failure of unreadable) this.#countFile({ status: 'failed', ...failure });
    const convertRemaining = async (): Promise<void> => {
      for (const [realPath, file] of remaining) {
        if (errors.length > 0 || signal?.aborted) return;
        const report = await this.#convert(realPath, file, journal);
        if (this.#countFile(report) % FILES_PER_TURN === 0) await waitForNextTurn();
      }
    };
    const stopAll = (error: unknown): Promise<void> => {
      errors.push(error);
      return runner.close();
    };
    await Promise.all(Array.from({ length: runner.width }, () => convertRemaining().catch(stopAll)));
    if (signal?.aborted) throw createAbortError(signal);
    if (errors.length > 0) throw errors[0];
  }

  async #convert(realPath: string, { path: input, nameLength }: InputFile, journal: Journal): Promise<FileReport> {
    const { out, format, options, force, runner } = this.#plan;
    try {
      const stats = statSync(encodePath(input), { throwIfNoEntry: false });
      if (!stats?.isFile()) throw new PdfError('FILE_NOT_FOUND', `there is no file at ${input}`);
      const stem = toUnicodePath(input.slice(-nameLength))
        .replaceAll(sep, '/')
        .replace(/\.pdf$/i, '');
      const fileId = `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.birthtimeMs}`;
      const previous = journal.claimOutput({ realPath, fileId, stem, extension: FORMATS[format].extension });
      const output = join(out, previous.output);
      const fingerprint = this.#computeFingerprint(stats);
      if (!force && fingerprint === previous.recipe && getEntryStats(output)?.size === previous.bytes) {
        return { status: 'skipped', input, output, warnings: previous.warnings ?? [] };
      }
      // From here the output may be the old one or the new, so it counts as neither.
      const entry = { ...previous, owned: true, recipe: undefined, bytes: undefined, warnings: undefined };
      journal.record(entry);
      this.#directoriesToClean.add(dirname(output));
      try {
        const { bytes, warnings } = await runner.run(
          { input, output, format, options, recipe: fingerprint },
          this.#total,
        );
        journal.record({ ...entry, recipe: fingerprint, bytes, warnings: warnings.length > 0 ? warnings : undefined });
        return { status: 'converted', input, output, warnings };
      } catch (error) {
        // After CLOSED, a queue worker may still write the output.
        if (toFailure(error).code !== 'CLOSED' && !getEntryStats(output)) journal.record({ ...entry, owned: false });
        throw error;
      }
    } catch (error) {
      const failure = toFailure(error);
      if (failure.code === 'CLOSED') throw error;
      return { status: 'failed', input, ...failure };
    }
  }

  /** The change time catches a file replaced by one of the same size and date. */
  #computeFingerprint(stats: Stats): string {
    const facts = `${this.#settings} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
    return createHash('sha256').update(facts).digest().toString('base64url', 0, 12);
  }

  /** Returns how many files are done. */
  #countFile(file: FileReport): number {
    const result = this.#result;
    if (file.status === 'failed') result.failures.push({ input: file.input, code: file.code, message: file.message });
    else {
      result[file.status]++;
      const { input, output, warnings } = file;
      if (warnings.length > 0) result.warnings.push({ input, output, warnings });
    }
    const done = result.converted + result.skipped + result.failures.length;
    this.#plan.onProgress?.({ done, total: this.#total, file });
    return done;
  }

  async #removePartialFiles(): Promise<void> {
    for (const directory of this.#directoriesToClean) {
      for (const name of await readdir(directory).catch(() => [])) {
        if (name.endsWith(PARTIAL_SUFFIX)) await rm(join(directory, name), { force: true });
      }
    }
  }
}
