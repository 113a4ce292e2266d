// Finds a template's labels in lines. Where several match at one position, the longest wins.
import type { LabelToken, Line } from './line.ts';

/** A run of letters, a run of digits, or a sign that can be part of a label. */
const TERM = /[A-Za-zÀ-ÖØ-öø-ɏͰ-\u1fff\u3040-\ud7ff]+|\d+|[#%$]/g;

export function normalizeTerm(term: string): string {
  const lowerCase = term.toLowerCase();
  if (!/[^ -~]/.test(lowerCase)) return lowerCase;
  return lowerCase
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .replaceAll('ß', 'ss');
}

export const splitTerms = (text: string): string[] => (text.match(TERM) ?? []).map(normalizeTerm);

export const normalizeLabel = (label: string): string => splitTerms(label).join(' ');

/** In shorter words, one letter makes another word. */
const MIN_CORRECTED_TERM_LENGTH = 5;
const MIN_REPLACED_TERM_LENGTH = 7;

const listDeletions = (term: string): string[] =>
  Array.from(term, (_, index) => term.slice(0, index) + term.slice(index + 1));

export class LabelSet {
  /** The index of each label, by its key. */
  readonly #indexes = new Map<string, number>();
  readonly #prefixes = new Set<string>();
  /** Each long term of the labels, by itself and by each way to delete one of its letters. */
  #termsByVariant: Map<string, string> | undefined;

  constructor(labels: readonly string[] = []) {
    for (const label of labels) {
      const terms = splitTerms(label);
      this.#indexes.getOrInsert(terms.join(' '), this.#indexes.size);
      for (let count = 1; count < terms.length; count++) this.#prefixes.add(terms.slice(0, count).join(' '));
    }
  }

  has(key: string): boolean {
    return this.#indexes.has(key);
  }

  /** -1 if `key` is not in the set. */
  getIndex(key: string): number {
    return this.#indexes.get(key) ?? -1;
  }

  /** The term of a label that `term` differs from by one inserted, lost or replaced letter, or else `term`. */
  #correctTerm(term: string): string {
    if (!this.#termsByVariant) {
      const terms = new Set(this.#indexes.keys().flatMap((key) => key.split(' ')));
      const long = [...terms].filter(({ length }) => length >= MIN_REPLACED_TERM_LENGTH);
      const variants = long.flatMap((own) => listDeletions(own).map((variant) => [variant, own] as const));
      this.#termsByVariant = new Map([...variants, ...[...terms].map((own) => [own, own] as const)]);
    }
    const known = this.#termsByVariant;
    if (term.length < MIN_CORRECTED_TERM_LENGTH || term[0] <= '9') return term;
    return [term, ...listDeletions(term)].map((variant) => known.get(variant)).find(Boolean) ?? term;
  }

  /** The labels in `text`, left to right. None crosses a tab. `isScanned` allows for one wrong letter in a word. */
  match(text: string, isScanned = false): { key: string; from: number; to: number }[] {
    const terms = Array.from(text.matchAll(TERM));
    const keys = terms.map(([term]) => (isScanned ? this.#correctTerm(normalizeTerm(term)) : normalizeTerm(term)));
    const matches = [];
    for (let first = 0; first < terms.length; first++) {
      let longest: { key: string; from: number; to: number } | null = null;
      const from = terms[first].index;
      let key = keys[first];
      for (let last = first; ; key += ` ${keys[++last]}`) {
        const to = terms[last].index + terms[last][0].length;
        if (this.#indexes.has(key)) {
          longest = { key, from, to };
          first = last;
        }
        if (last + 1 === terms.length || !this.#prefixes.has(key)) break;
        if (text.slice(to, terms[last + 1].index).includes('\t')) break;
      }
      if (longest) matches.push(longest);
    }
    return matches;
  }

  findTokens(line: Line): LabelToken[] {
    return this.match(line.text, line.page.isScanned).map(({ key, from, to }) =>
      Object.assign(line.slice(from, to), { key }),
    );
  }
}
