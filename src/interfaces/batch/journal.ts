import { appendFileSync, closeSync, existsSync, openSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join, relative, resolve, sep } from 'node:path';
import { foldName, isAvailable, STATE_DIRECTORY, writeAtomically } from '#platform/output';
import { PdfError, type Warning } from '../../model/errors.ts';
import { encodePath, getRealPath } from '../../platform/node/paths.ts';
import { BATCH_FORMAT_VERSION, REPORT_NAMES, readFailedInputs } from './reports.ts';

export { BATCH_FORMAT_VERSION };

/** One line of the journal. Paths are relative to the output directory, with `/`. */
export interface Entry {
  /** Without symlinks. */
  input: string;
  output: string;
  /** The name that the output would have had, when that was taken. */
  wanted?: string;
  /** Whether a file at `output` was written for this input. False while the name is only reserved. */
  owned: boolean;
  /** Identifies the input after it was moved. */
  fileId?: string;
  /** The fingerprint of the input's size and times, the options and the release. Absent until the output is complete. */
  recipe?: string;
  bytes?: number;
  warnings?: Warning[];
}

export interface OutputRequest {
  realPath: string;
  fileId: string;
  stem: string;
  extension: string;
}

const CHARS_PER_WRITE = 2 ** 16;

const toLine = (value: object): string => `${JSON.stringify(value)}\n`;

/** Which input each output belongs to, and which outputs are complete. Lines are appended, so a kill tears one at most. */
export class Journal {
  readonly #directory: string;
  readonly #realDirectory: string;
  readonly #isInput: (realPath: string) => boolean;
  /** By folded output name. A million entries take far less memory as lines than as objects. */
  readonly #lines = new Map<string, string>();
  /** The outputs that had to be numbered, by requested name and either input or file id. */
  readonly #numbered = new Map<string, string>();
  /** The last number tried for a name, so that many files of one name do not take quadratic time. */
  readonly #lastNumbers = new Map<string, number>();
  #descriptor = -1;

  private constructor(directory: string, isInput: (realPath: string) => boolean) {
    this.#directory = directory;
    this.#realDirectory = getRealPath(directory);
    this.#isInput = isInput;
  }

  static async open(directory: string, isInput: (realPath: string) => boolean): Promise<Journal> {
    const path = join(directory, STATE_DIRECTORY, 'journal');
    const journal = new Journal(directory, isInput);
    if (existsSync(path)) await journal.#read(path);
    await writeAtomically(path, journal.#serialize());
    journal.#descriptor = openSync(path, 'a');
    return journal;
  }

  /** The outputs that were begun and not finished. */
  *listUnfinished(): Iterable<string> {
    for (const line of this.#lines.values()) {
      const { output, recipe: fingerprint }: Entry = JSON.parse(line);
      if (!fingerprint) yield output;
    }
  }

  /** The input's entry, old or new. Its output gets a number when the name belongs to another input or file. */
  claimOutput({ realPath, fileId, stem, extension }: OutputRequest): Entry {
    const input = this.#toRelative(realPath);
    const requested = stem + extension;
    const numberedNames = [input, fileId].map((key) => this.#numbered.get(`${key}\0${requested}`));
    for (const name of [...numberedNames, requested]) {
      const earlier = name === undefined ? null : this.#getEntry(name);
      if (!earlier || !(earlier.input === input || this.#wasMoved(earlier, fileId))) continue;
      if (!this.#isAvailable(earlier.output, earlier.owned)) continue;
      if (earlier.input !== input || earlier.fileId !== fileId) this.record(Object.assign(earlier, { input, fileId }));
      return earlier;
    }
    const entry = { input, output: requested, owned: false, fileId };
    if (this.#isUnused(requested)) return this.#store(entry);
    let number = this.#lastNumbers.get(foldName(requested)) ?? 2;
    while (!this.#isUnused(`${stem}-${number}${extension}`)) number++;
    this.#lastNumbers.set(foldName(requested), number);
    return this.#store({ ...entry, output: `${stem}-${number}${extension}`, wanted: requested });
  }

  record(entry: Entry): void {
    appendFileSync(this.#descriptor, toLine(this.#store(entry)));
  }

  [Symbol.dispose](): void {
    closeSync(this.#descriptor);
  }

  #toRelative(realPath: string): string {
    return relative(this.#realDirectory, realPath).replaceAll(sep, '/');
  }

  #hasInput({ input }: Entry): boolean {
    return existsSync(encodePath(resolve(this.#realDirectory, input)));
  }

  #wasMoved(entry: Entry, fileId: string): boolean {
    return entry.fileId === fileId && !this.#hasInput(entry);
  }

  #isAvailable(output: string, isOwned: boolean): boolean {
    const path = join(this.#realDirectory, output);
    return isAvailable(path, isOwned && !this.#isInput(path));
  }

  /** A name can be used again once both its file and its input are gone. */
  #isUnused(output: string): boolean {
    if (Object.values(REPORT_NAMES).includes(foldName(output))) return false;
    const owner = this.#getEntry(output);
    const names = owner ? [output, owner.output] : [output];
    return !(owner && this.#hasInput(owner)) && names.every((name) => this.#isAvailable(name, false));
  }

  #getEntry(output: string): Entry | null {
    return JSON.parse(this.#lines.get(foldName(output)) ?? 'null');
  }

  #store(entry: Entry): Entry {
    this.#lines.set(foldName(entry.output), JSON.stringify(entry));
    for (const key of entry.wanted ? [entry.input, entry.fileId] : []) {
      this.#numbered.set(`${key}\0${entry.wanted}`, entry.output);
    }
    return entry;
  }

  async #read(path: string): Promise<void> {
    const failedInputs = await readFailedInputs(this.#directory);
    await using file = await open(path);
    for await (const line of file.readLines()) {
      const value = parseLine(line);
      if (Number(value.formatVersion) > BATCH_FORMAT_VERSION) {
        throw new PdfError('BAD_OPTION', `${path} was written by a newer pdfquarry: upgrade, or use another directory`);
      }
      if (typeof value.input !== 'string' || typeof value.output !== 'string') continue;
      this.#store(value.owned === undefined ? this.#migrate(value as Entry, failedInputs) : (value as Entry));
    }
  }

  /**
   * An entry of 0.1.0 has no `owned`, and its `input` may lead through symlinks. If it is unfinished, then either the
   * batch was killed, perhaps after the write, or the input failed and nothing was written. The report tells which.
   */
  #migrate(entry: Entry, failedInputs: Set<string>): Entry {
    const path = resolve(this.#directory, entry.input);
    const input = this.#toRelative(getRealPath(path));
    const previous = this.#getEntry(entry.output);
    const wasWritten = entry.recipe !== undefined || (previous?.input === input && previous.owned);
    return { ...entry, input, owned: wasWritten || !failedInputs.has(path) };
  }

  *#serialize(): Iterable<string> {
    let text = toLine({ formatVersion: BATCH_FORMAT_VERSION });
    for (const line of this.#lines.values()) {
      text += `${line}\n`;
      if (text.length < CHARS_PER_WRITE) continue;
      yield text;
      text = '';
    }
    yield text;
  }
}

/** A torn line reads as empty, and its file is converted again. */
function parseLine(line: string): Partial<Entry> & { formatVersion?: number } {
  try {
    return Object(JSON.parse(line));
  } catch {
    return {};
  }
}
