// The overwrite policy of every command. A file is replaced only if the user named it as the output (`writeNamedFile`),
// or if pdfquarry wrote it for the same input (`isAvailable`). An input is never replaced.
import { type BigIntStats, createReadStream, fstatSync, lstatSync, type Stats, statSync } from 'node:fs';
import { appendFile, link, mkdir, open, readFile, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, extname, join } from 'node:path';
import { getErrorMessage, PdfError } from '../../model/errors.ts';
import { encodePath, getRealPath } from './paths.ts';

export type Output = string | Uint8Array | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** Ends the name of a file that is still being written. Only a killed process leaves one behind. */
export const PARTIAL_SUFFIX = '.pdfquarry-partial';

/** The subdirectory of an output directory that records which files pdfquarry wrote. */
export const STATE_DIRECTORY = '.pdfquarry';

/** Throws BAD_OPTION if `output` is the same file as `input`, which is a path or a file descriptor. */
export function checkIsNotInput(output: string, input: string | number): void {
  const getStats = (file: string | number): BigIntStats | undefined =>
    typeof file === 'number'
      ? fstatSync(file, { bigint: true })
      : statSync(encodePath(file), { throwIfNoEntry: false, bigint: true });
  const [first, second] = [input, output].map(getStats);
  if (first?.isFile() && first.ino === second?.ino && first.dev === second.dev) {
    throw new PdfError('BAD_OPTION', `the output ${output} would replace the input PDF`);
  }
}

/** Writes to a path that the user named. A device or pipe is written to, and a symlink is followed. */
export async function writeNamedFile(path: string, data: Output): Promise<void> {
  const existing = await stat(path).catch(() => null);
  if (existing && !existing.isFile()) return writeFile(path, data).catch((error) => throwWriteError(path, error));
  await writeAtomically(existing ? await realpath(path) : path, data);
}

/** The entry at `path`, without following a symlink. An error is left for the write to report. */
export function getEntryStats(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Whether an output may take a name that pdfquarry derived. `isOwned`: it wrote that name for the same input. */
export function isAvailable(path: string, isOwned: boolean): boolean {
  const existing = getEntryStats(path);
  return !existing || (isOwned && existing.isFile());
}

/** Afterwards `path` holds all of `data` or is unchanged. Parent directories are created. A symlink is not followed. */
export const writeAtomically = (path: string, data: Output): Promise<void> => writeViaPartial(path, data, rename);

/** `write-file-atomic` takes no stream, follows symlinks and cannot create exclusively, so it cannot keep the policy. */
async function writeViaPartial<T>(
  path: string,
  data: Output,
  commit: (partial: string, path: string) => Promise<T>,
): Promise<T> {
  const existing = getEntryStats(path);
  const partial = join(dirname(path), `.${Math.random().toString(36).slice(2)}${PARTIAL_SUFFIX}`);
  try {
    await mkdir(dirname(path), { recursive: true });
    const file = await open(partial, 'wx', existing?.isFile() ? existing.mode : undefined);
    await writeFile(file, data).finally(() => file.close());
    return await commit(partial, path);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    throwWriteError(path, error);
  }
}

/** Resolves to false if another process has created `path`. FAT and some network file systems have no hard links. */
async function renameExclusively(partial: string, path: string): Promise<boolean> {
  const isCreated = await link(partial, path).then(
    () => true,
    (error) => error.code !== 'EEXIST' && rename(partial, path).then(() => true),
  );
  await rm(partial, { force: true });
  return isCreated;
}

function throwWriteError(path: string, error: unknown): never {
  if (!(error instanceof Error && 'syscall' in error)) throw error;
  throw new PdfError('IO_ERROR', `cannot write ${path}: ${getErrorMessage(error)}`, { cause: error });
}

const MAX_STEM_LENGTH = 50;
const MAX_EXTENSION_LENGTH = 12;
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i;

/** A name from a PDF as one file name, with no directories, control or reserved characters, or leading dots. */
export function sanitizeFileName(name: string): string {
  const plain = basename(name.replaceAll('\\', '/'))
    .replace(/[\p{Cc}\p{Cf}\p{Cs}<>:"|?*]/gu, '_')
    .replace(/^[\s.-]+|[\s.]+$/g, '');
  const extension = extname(plain).length <= MAX_EXTENSION_LENGTH ? extname(plain) : '';
  const stem = [...plain.slice(0, plain.length - extension.length)].slice(0, MAX_STEM_LENGTH).join('') || 'file';
  return (WINDOWS_DEVICE.test(stem) ? '_' : '') + stem + extension;
}

/** `name` as a file system that ignores case and Unicode normalization compares it. */
export const foldName = (name: string): string => name.normalize().toLowerCase();

/** `node:crypto` takes milliseconds to load, and a command with one output does not need it. */
const createHash = () => process.getBuiltinModule('node:crypto').createHash('sha256');

const hashData = (data: string | Uint8Array): string => createHash().update(data).digest('hex');

/** Null if `path` is not a readable regular file. */
async function hashFile(path: string): Promise<string | null> {
  if (!getEntryStats(path)?.isFile()) return null;
  try {
    const hash = createHash();
    for await (const chunk of createReadStream(path)) hash.update(chunk);
    return hash.digest('hex');
  } catch {
    return null;
  }
}

/** Saves files under derived names. A name that is not available gets a number, as in `table-2.csv`. */
export class OutputDirectory {
  readonly #path: string;
  readonly #input: string | undefined;
  readonly #recordsPath: string;
  /** A hash of input path, name and content for each file that was written here. */
  #records: Promise<Set<string>> | undefined;
  readonly #usedNames = new Set<string>();
  /** By folded name: the last number tried, so that many files of one name take linear time. */
  readonly #lastNumbers = new Map<string, number>();

  /** Given `inputPath`, it replaces the files that it wrote for that input, unless they were edited since. */
  constructor(path: string, inputPath?: string) {
    this.#path = path;
    this.#input = inputPath && getRealPath(inputPath);
    this.#recordsPath = join(path, STATE_DIRECTORY, 'outputs');
  }

  /** Resolves to the name that holds `data`. Pass a `name` that comes from a PDF through `sanitizeFileName`. */
  async save(name: string, data: string | Uint8Array): Promise<string> {
    const contentHash = hashData(data);
    for (;;) {
      const candidate = this.#takeName(name);
      const path = join(this.#path, candidate);
      const existingHash = await hashFile(path);
      if (existingHash === contentHash) return candidate;
      const isOwned = existingHash !== null && (await this.#hasRecord(candidate, existingHash));
      if (!isAvailable(path, isOwned)) continue;
      if (isOwned) await writeAtomically(path, data);
      else if (!(await writeViaPartial(path, data, renameExclusively))) continue;
      await this.#addRecord(candidate, contentHash).catch((error) => throwWriteError(this.#recordsPath, error));
      return candidate;
    }
  }

  #takeName(name: string): string {
    const extension = extname(name);
    for (let number = (this.#lastNumbers.get(foldName(name)) ?? 0) + 1; ; number++) {
      const candidate = number === 1 ? name : `${basename(name, extension)}-${number}${extension}`;
      if (this.#usedNames.has(foldName(candidate))) continue;
      this.#usedNames.add(foldName(candidate));
      this.#lastNumbers.set(foldName(name), number);
      return candidate;
    }
  }

  #toRecord(name: string, contentHash: string): string {
    return hashData(JSON.stringify([this.#input, name, contentHash]));
  }

  async #hasRecord(name: string, contentHash: string): Promise<boolean> {
    this.#records ??= readFile(this.#recordsPath, 'utf8').then(
      (text) => new Set(text.split('\n')),
      () => new Set(),
    );
    return (await this.#records).has(this.#toRecord(name, contentHash));
  }

  async #addRecord(name: string, contentHash: string): Promise<void> {
    if (!this.#input || (await this.#hasRecord(name, contentHash))) return;
    await mkdir(dirname(this.#recordsPath), { recursive: true });
    await appendFile(this.#recordsPath, `${this.#toRecord(name, contentHash)}\n`);
  }
}
