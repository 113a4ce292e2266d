export interface Spelling {
  count: number;
}

export const MIN_WORD_LENGTH = 4;
const SIEVE_BITS = 15;

/** Counts how often a text uses the words that are watched, which are given in lower case. */
export class Spellings {
  readonly #watched = new Map<string, Spelling>();
  /** Spares most words the look-up. Empty until a word is watched. */
  #sieve = new Uint8Array(0);
  /** A bit for each length, modulo 32, that a watched word has. */
  #lengths = 0;

  watch(word: string): Spelling {
    let spelling = this.#watched.get(word);
    if (spelling) return spelling;
    spelling = { count: 0 };
    if (this.#watched.size === 0) this.#sieve = new Uint8Array(1 << SIEVE_BITS);
    this.#watched.set(word, spelling);
    this.#sieve[getSlot(word, 0, word.length)] = 1;
    this.#lengths |= 1 << word.length;
    return spelling;
  }

  occurs(word: string): boolean {
    return (this.#watched.get(word)?.count ?? 0) > 0;
  }

  countIn(text: string, start: number): void {
    const lengths = this.#lengths;
    const sieve = this.#sieve;
    for (let from = start, end = 0; from + MIN_WORD_LENGTH <= text.length; from = end + 1) {
      end = text.indexOf(' ', from);
      if (end < 0) end = text.length;
      if (end - from < MIN_WORD_LENGTH) continue;
      const to = isStop(text.charCodeAt(end - 1)) ? end - 1 : end;
      if (!(lengths & (1 << (to - from))) || !sieve[getSlot(text, from, to)]) continue;
      const spelling = this.#watched.get(text.slice(from, to).toLowerCase());
      if (spelling) spelling.count++;
    }
  }
}

const isStop = (code: number): boolean => code === 0x2c || code === 0x2e || code === 0x3a || code === 0x3b;

/** Blind to the case of the first letter, and of Latin letters anywhere. */
function getSlot(text: string, from: number, to: number): number {
  const second = text.charCodeAt(from + 1) | 0x20;
  const middle = text.charCodeAt((from + to) >> 1) | 0x20;
  const last = text.charCodeAt(to - 1) | 0x20;
  return Math.imul((second << 21) ^ (middle << 14) ^ (last << 7) ^ (to - from), 0x9e3779b1) >>> (32 - SIEVE_BITS);
}
