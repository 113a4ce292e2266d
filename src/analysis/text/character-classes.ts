// Each UTF-16 unit is classified once, by table. Models take a class as an ordinal feature, so similar ones are adjacent.
import { isUnspaced } from '../../model/characters.ts';

export const LOWER_CASE = 1;
/** A letter of a script that has no case. */
export const CASELESS = 2;
export const IDEOGRAPH = 3;
export const UPPER_CASE = 4;
export const DIGIT = 5;
export const CURRENCY = 6;
export const PERCENT = 7;
export const CLOSING_BRACKET = 8;
export const NOTE_SIGN = 9;
export const PERIOD = 10;
export const COLON = 11;
export const BULLET = 12;
export const OTHER_SYMBOL = 13;
export const OPENING_BRACKET = 14;
export const OPERATOR = 15;
export const DASH = 16;
/** Punctuation after which a sentence goes on. */
export const CONNECTOR = 17;
export const BLANK = 18;

const SYMBOLS: [characterClass: number, members: string][] = [
  [DIGIT, '0123456789０１２３４５６７８９٠١٢٣٤٥٦٧٨٩'],
  [CURRENCY, '$€£¥￥₹₩₽₺₪₫฿¢'],
  [PERCENT, '%％‰'],
  [CLOSING_BRACKET, ')]}）」』】”’»'],
  [NOTE_SIGN, '*∗†‡§¶※¹²³⁰⁴⁵⁶⁷⁸⁹'],
  [PERIOD, '.!?。！？؟।…․'],
  [COLON, ':：'],
  [BULLET, '•◦▪▫■□●○◆◇♦❖►▶▸▹‣⁃∙·・➢➣➤➔✓✔☐☑☒❑❒★☞'],
  [OPENING_BRACKET, '([{（「『【“‘«„'],
  [OPERATOR, '=<>+±×÷~^_|\\'],
  [DASH, '-‐‑‒–—―−－─━'],
  [CONNECTOR, ',;/&、，；،'],
  [BLANK, ' '],
];

const classes = new Uint8Array(0x10000);
for (const [characterClass, members] of SYMBOLS) {
  for (let i = 0; i < members.length; i++) classes[members.charCodeAt(i)] = characterClass;
}

function classifyCharacter(code: number): number {
  const character = String.fromCharCode(code);
  if (character !== character.toLowerCase()) return UPPER_CASE;
  if (character !== character.toUpperCase()) return LOWER_CASE;
  if (isUnspaced(code)) return IDEOGRAPH;
  if ((code >= 0x590 && code < 0x2000) || (code >= 0xac00 && code < 0xd7b0)) return CASELESS;
  // Arrows, mathematical operators, and the high surrogate of the mathematical alphabets.
  if ((code >= 0x2190 && code < 0x2400) || code === 0xd835) return OPERATOR;
  // Symbol fonts put their bullets in the private use area.
  return code >= 0xe000 && code < 0xf900 ? BULLET : OTHER_SYMBOL;
}

/** `code` is a UTF-16 unit. */
export function getCharacterClass(code: number): number {
  if (classes[code] === 0) classes[code] = classifyCharacter(code);
  return classes[code];
}

/** The class of `text[index]`; a negative `index` counts from the end. BLANK outside the text. */
export function getClassAt(text: string, index: number): number {
  const offset = index < 0 ? text.length + index : index;
  return offset >= 0 && offset < text.length ? getCharacterClass(text.charCodeAt(offset)) : BLANK;
}

export const isLetterClass = (characterClass: number): boolean => characterClass <= UPPER_CASE;
