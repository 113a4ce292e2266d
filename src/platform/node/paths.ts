// A POSIX file name is bytes, and Node decodes it as UTF-8 with loss. A name that is not valid UTF-8 is held here with
// each byte above 0x7F as the lone surrogate U+DC00 + byte (as in PEP 383), which survives JSON and structured clone.
import { isUtf8 } from 'node:buffer';
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

const ESCAPE_BASE = 0xdc00;
const ESCAPED_BYTE = /([\udc80-\udcff])/u;

function decodeName(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return String.fromCharCode(...Array.from(bytes, (byte) => (byte > 0x7f ? ESCAPE_BASE + byte : byte)));
}

/** Decodes a path that `node:fs` returned with the encoding `buffer`. */
export function decodePath(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  const names = bytes.toString('latin1').split('/');
  return names.map((name) => decodeName(Buffer.from(name, 'latin1'))).join('/');
}

/** The argument for `node:fs` that names `path`. */
export function encodePath(path: string): string | Buffer {
  if (path.isWellFormed()) return path;
  const parts = path.split(ESCAPED_BYTE);
  return Buffer.concat(
    parts.map((part, i) => (i % 2 ? Buffer.of(part.charCodeAt(0) - ESCAPE_BASE) : Buffer.from(part))),
  );
}

/** `path` with its escaped bytes read as Latin-1, for the name of an output. */
export const toUnicodePath = (path: string): string =>
  path.replace(/[\udc80-\udcff]/gu, (escaped) => String.fromCharCode(escaped.charCodeAt(0) - ESCAPE_BASE));

/** The absolute path without symlinks, or `path` itself if it cannot be resolved. */
export function getRealPath(path: string): string {
  try {
    return decodePath(realpathSync.native(encodePath(path), 'buffer'));
  } catch {
    return path;
  }
}

/** The existing paths that Node decodes to `argument`, in which U+FFFD stands for bytes that are not UTF-8. */
export function findLossyMatches(argument: string): string[] {
  if (existsSync(encodePath(argument))) return [argument];
  if (!argument.includes('\ufffd')) return [];
  return findLossyMatches(dirname(argument)).flatMap((directory) =>
    readdirSync(encodePath(directory), 'buffer')
      .filter((name) => name.toString() === basename(argument))
      .map((name) => join(directory, decodePath(name))),
  );
}
