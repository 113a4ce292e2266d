import type { Warning } from '../../model/errors.ts';

export { toJsonLine } from '../../output/control-characters.ts';

/** Text from a PDF or a file name on one line, with nothing that a terminal would obey. */
export const toPrintable = (text: string): string =>
  text.replace(/\s+/g, ' ').replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');

/** One line on stderr. */
export function printNote(message: string): void {
  process.stderr.write(`pdfquarry: ${toPrintable(message)}\n`);
}

const MAX_WARNINGS_PER_CODE = 5;

/** Prints warnings as they come, but only the first few of each kind; `finish` counts the rest. */
export class WarningPrinter {
  readonly #counts = new Map<string, number>();
  /** A command that reads a page twice meets its warnings twice. */
  readonly #seen = new Set<string>();

  print(warnings: readonly Warning[]): void {
    for (const { code, page, message } of warnings) {
      const key = `${code} ${page} ${message}`;
      if (this.#seen.has(key)) continue;
      this.#seen.add(key);
      const count = (this.#counts.get(code) ?? 0) + 1;
      this.#counts.set(code, count);
      if (count <= MAX_WARNINGS_PER_CODE) printNote(`warning ${code}${page ? ` on page ${page}` : ''}: ${message}`);
    }
  }

  finish(): void {
    for (const [code, count] of this.#counts) {
      if (count > MAX_WARNINGS_PER_CODE) printNote(`warning ${code}: and ${count - MAX_WARNINGS_PER_CODE} more`);
    }
  }
}
