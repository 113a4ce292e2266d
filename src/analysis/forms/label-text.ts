// Text predicates that classify the role of a text in a form.

const ENUMERATOR = /^\(?(?:\d{1,3}(?: ?[a-z])?|[a-z]|[ivx]{1,4}|[IVX]{1,4}|[A-Z])[.)]?$/;
const MAX_LABEL_WORDS = 9;
const DIGITS_PER_LETTER = 0.6;

export const endsWithColon = (text: string): boolean => /[:：]\s?\*?$/.test(text);

export const isQuestion = (text: string): boolean => endsWithColon(text) || /[?？]$/.test(text);

/** The number or letter of a line of the form. */
export const isEnumerator = (text: string): boolean => ENUMERATOR.test(text);

export const hasWords = (text: string): boolean =>
  /\p{L}/u.test(text) && !isEnumerator(text) && !/^[A-Z](?: [A-Z])+$/.test(text);

export const isShort = (text: string): boolean => text.split(' ').length <= MAX_LABEL_WORDS;

/** An amount, a date, a code or an address: something that is filled in rather than printed. */
export function looksLikeData(text: string): boolean {
  if (/^\S+@\S+\.\w+$/.test(text)) return true;
  if (/^[,;]/.test(text)) return false;
  const digits = text.replace(/\D/g, '').length;
  return digits > 0 && digits >= DIGITS_PER_LETTER * text.replace(/\P{L}/gu, '').length;
}

export const withoutColon = (text: string): string => text.replace(/\s?[:：]\s?\*?$/, '').replace(/^[,;] ?| \($/g, '');
