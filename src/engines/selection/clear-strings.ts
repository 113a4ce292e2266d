// A file may encrypt its streams and leave its strings clear. PDFium refuses that, so it is told that both are
// encrypted, and the strings that it then spoils are read from the original.
import type { ByteSource } from '../../model/byte-source.ts';
import type { PdfFile } from '../reader/syntax/file.ts';
import { latin1 } from '../reader/syntax/strings.ts';

const MAX_DICTIONARY_BYTES = 4096;

/** The file as PDFium will take it, or null if its strings and streams are treated alike. */
export function withOneCryptFilter(source: ByteSource, { encryption, objects }: PdfFile): ByteSource | null {
  const streamFilter = encryption?.name('StmF') ?? 'Identity';
  if (encryption === null || streamFilter === 'Identity') return null;
  const start = objects.getOffset(encryption.objectNumber);
  const found = /\/StrF\s*\/Identity/.exec(latin1(source.read(start, MAX_DICTIONARY_BYTES)));
  const entry = `/StrF/${streamFilter}`;
  if (found === null || entry.length > found[0].length) return null;
  return patched(source, start + found.index, new TextEncoder().encode(entry.padEnd(found[0].length)));
}

const patched = (source: ByteSource, at: number, patch: Uint8Array): ByteSource => ({
  length: source.length,
  bytes: null,
  read(offset, length) {
    const bytes = source.read(offset, length);
    if (at + patch.length <= offset || at >= offset + length) return bytes;
    return bytes.map((byte, i) => patch[offset + i - at] ?? byte);
  },
  close() {},
});
