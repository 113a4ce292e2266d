// Text as index terms.
import { stemmer } from 'stemmer';
import { isUnspaced } from '../../model/characters.ts';

/** A number with its separators, or a word. */
const TOKEN = /\d+(?:[.,]\d+)+|[\p{L}\p{N}\p{M}]+/gu;
const LATIN_DIACRITICS = /[\u0300-\u036f]/g;
/** Besides Chinese and Japanese: the scripts without spaces, and Korean, which attaches particles to words. */
const BIGRAM_SCRIPT = /[\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

/** English function words. A question is full of them, and they would favour any long paragraph. */
const STOP_WORDS = new Set(
  `a an and are as at be been by can did do does for from had has have how in is it its many much of on or s that the
  their there these this to was were what when where which who why with`.split(/\s+/),
);

const isBigramCharacter = (character: string): boolean =>
  isUnspaced(character.codePointAt(0) ?? 0) || BIGRAM_SCRIPT.test(character);

/** Words as they are, and runs of a script without spaces as characters and pairs of characters. */
function splitToken(token: string): string[] {
  if (/^[\w.,]+$/.test(token)) return [token];
  const terms: string[] = [];
  let word = '';
  let previous = '';
  for (const character of token) {
    if (isBigramCharacter(character)) {
      terms.push(word, character, previous && previous + character);
      [word, previous] = ['', character];
    } else {
      [word, previous] = [word + character, ''];
    }
  }
  return [...terms, word].filter(Boolean);
}

function splitWords(text: string): string[] {
  const folded = text.normalize('NFKD').replace(LATIN_DIACRITICS, '').normalize('NFC').toLowerCase();
  return (folded.match(TOKEN) ?? []).flatMap(splitToken);
}

/** Stems an English word, and removes the thousands separators of a number. */
function normalizeWord(word: string): string {
  return /^[a-z]+$/.test(word) ? stemmer(word) : word.replace(/,(?=\d{3}(?!\d))/g, '');
}

export const getTerms = (text: string): string[] => splitWords(text).map(normalizeWord);

/** Omits stop words, unless `query` has no other word. */
export function getQueryTerms(query: string): string[] {
  const words = splitWords(query);
  const contentWords = words.filter((word) => !STOP_WORDS.has(word));
  return [...new Set((contentWords.length > 0 ? contentWords : words).map(normalizeWord))];
}
