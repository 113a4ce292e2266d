import { type BigIntStats, closeSync, createReadStream, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { type ByteSource, createMemorySource } from '../../model/byte-source.ts';
import { getErrorMessage, PdfError } from '../../model/errors.ts';
import { encodePath } from './paths.ts';

/** A smaller file is quicker to read in one go than by range. */
const MAX_WHOLE_READ_BYTES = 4 * 2 ** 20;

/** A file's bytes; or its stream when it is a pipe, which cannot be read by range. */
export function openFile(path: string | URL): ByteSource | AsyncIterable<Uint8Array> {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(typeof path === 'string' ? encodePath(path) : path, 'r');
    const stats = fstatSync(descriptor, { bigint: true });
    if (stats.isDirectory()) throw new PdfError('NOT_A_PDF', `${path} is a directory, not a PDF`);
    if (!stats.isFile()) return createReadStream('', { fd: descriptor });
    if (stats.size > MAX_WHOLE_READ_BYTES) return createRangeSource(descriptor, stats, path);
    const bytes = readFileSync(descriptor);
    checkUnchanged(descriptor, stats, path);
    closeSync(descriptor);
    return createMemorySource(bytes);
  } catch (error) {
    if (descriptor !== undefined) closeSync(descriptor);
    throw toReadError(path, error);
  }
}

/** The change time is no evidence: it also moves when the path is renamed over, which leaves an open file intact. */
function checkUnchanged(descriptor: number, opened: BigIntStats, path: string | URL): void {
  const { size, mtimeNs } = fstatSync(descriptor, { bigint: true });
  if (size !== opened.size || mtimeNs !== opened.mtimeNs) {
    throw new PdfError('IO_ERROR', `${path} was modified while it was being read`);
  }
}

/** Closes the file of a document that was dropped without being closed. */
const finalizer = new FinalizationRegistry<number>(closeSync);

function createRangeSource(descriptor: number, stats: BigIntStats, path: string | URL): ByteSource {
  const size = Number(stats.size);
  let isOpen = true;
  const source: ByteSource = {
    length: size,
    bytes: null,
    read(offset, length) {
      if (!isOpen) throw new PdfError('CLOSED', 'the document is closed');
      const bytes = new Uint8Array(Math.max(0, Math.min(length, size - offset)));
      try {
        const byteCount = readSync(descriptor, bytes, 0, bytes.length, offset);
        checkUnchanged(descriptor, stats, path);
        return bytes.subarray(0, byteCount);
      } catch (error) {
        throw toReadError(path, error);
      }
    },
    close() {
      if (isOpen) closeSync(descriptor);
      isOpen = false;
      finalizer.unregister(source);
    },
  };
  finalizer.register(source, descriptor, source);
  return source;
}

function toReadError(path: string | URL, error: unknown): PdfError {
  if (error instanceof PdfError) return error;
  const { code } = error as NodeJS.ErrnoException;
  const name = String(path).slice(0, MAX_SHOWN_PATH_LENGTH);
  if (code === 'ENOENT' || code === 'ENOTDIR' || code === 'ENAMETOOLONG') {
    const hint = /^https?:/.test(name) ? '; to download it, pass a URL object' : '';
    return new PdfError('FILE_NOT_FOUND', `there is no file at ${name}${hint}`, { cause: error });
  }
  return new PdfError('IO_ERROR', `cannot read ${name}: ${getErrorMessage(error)}`, { cause: error });
}

const MAX_SHOWN_PATH_LENGTH = 300;
