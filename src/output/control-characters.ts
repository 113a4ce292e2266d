// Control characters reach a result through titles, font names, alternative text and link addresses.

/** All but tab, line feed, form feed and carriage return. */
const CONTROL_CHARACTER = /[^\t\n\f\r -~\xa0-\uffff]/g;

/** `text` with U+FFFD for each character that could start a terminal escape sequence. */
export const replaceControlCharacters = (text: string): string => text.replace(CONTROL_CHARACTER, '\ufffd');

/** JSON and a line break. JSON.stringify does not escape DEL and the C1 controls, which terminals interpret too. */
export function toJsonLine(value: unknown, pretty = false): string {
  const json = JSON.stringify(value, null, pretty ? 2 : undefined);
  return `${json.replace(/[\u007f-\u009f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`)}\n`;
}
