import { indexOfText } from '../syntax/bytes.ts';
import { latin1 } from '../syntax/strings.ts';

const MAX_ENCODING_BYTES = 16 * 1024;

/** Glyph names by code, from the clear text that starts a Type 1 font program. Null for the standard encoding. */
export function readType1Names(program: Uint8Array): Map<number, string> | null {
  const start = indexOfText(program, '/Encoding');
  if (start < 0) return null;
  const end = indexOfText(program, 'eexec', start);
  const text = latin1(program.subarray(start, Math.min(end < 0 ? Infinity : end, start + MAX_ENCODING_BYTES)));
  const names = new Map<number, string>();
  for (const [, octal, digits, name] of text.matchAll(/dup\s+(8#)?(\d+)\s*\/([^\s/]+)\s+put/g))
    names.set(Number.parseInt(digits, octal ? 8 : 10), name);
  return names.size === 0 ? null : names;
}
