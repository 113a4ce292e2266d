import type { CodeSpace } from './cmap.ts';

/** Splits a string into codes, for a CMap whose codes differ in length or are longer than two bytes. */
export class CodeLengths {
  /** By first byte: 1 if it starts a one-byte code, otherwise 2. */
  readonly byFirstByte = new Uint8Array(256).fill(2);
  readonly #codeSpaces: readonly CodeSpace[];

  constructor(codeSpaces: readonly CodeSpace[]) {
    this.#codeSpaces = codeSpaces.toSorted((a, b) => a.low.length - b.low.length);
    for (const { low, high } of codeSpaces) if (low.length === 1) this.byFirstByte.fill(1, low[0], high[0] + 1);
  }

  /** The length in bytes of the code at `offset`. An invalid code has the length of its longest partial match. */
  getLength(bytes: Uint8Array, offset: number): number {
    let bestLength = 0;
    let bestMatch = -1;
    for (const { low, high } of this.#codeSpaces) {
      let match = 0;
      while (match < low.length && bytes[offset + match] >= low[match] && bytes[offset + match] <= high[match]) match++;
      if (match === low.length) return match;
      if (match <= bestMatch) continue;
      bestMatch = match;
      bestLength = low.length;
    }
    return bestLength;
  }
}

/** The length in bytes of every code if that is always 1 or always 2; otherwise a CodeLengths. */
export function getCodeLength(codeSpaces: readonly CodeSpace[]): number | CodeLengths {
  const length = codeSpaces[0]?.low.length ?? 2;
  return length <= 2 && codeSpaces.every(({ low }) => low.length === length) ? length : new CodeLengths(codeSpaces);
}
