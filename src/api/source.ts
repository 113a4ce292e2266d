import { openFile } from '#platform/files';
import { type ByteSource, createMemorySource } from '../model/byte-source.ts';
import { getErrorMessage, PdfError } from '../model/errors.ts';
import type { Budget } from '../model/limits.ts';
import { createOptionError } from '../model/option-checks.ts';

/** A string is always a path. Only a URL object is ever downloaded. */
export type Source =
  string | URL | Uint8Array | ArrayBuffer | Blob | ReadableStream<Uint8Array> | AsyncIterable<Uint8Array>;

const PDF_AS_TEXT = /^(?:%PDF-\d\.\d\s|JVBERi0|data:application\/pdf)/;

export async function toByteSource(source: Source, budget: Budget): Promise<ByteSource> {
  if (ArrayBuffer.isView(source))
    return createMemorySource(new Uint8Array(source.buffer, source.byteOffset, source.byteLength));
  if (source instanceof ArrayBuffer) return createMemorySource(new Uint8Array(source));
  if (typeof source === 'string' && PDF_AS_TEXT.test(source)) {
    throw new PdfError('BAD_OPTION', 'a string is a path, and this one holds a PDF as text or base64; pass its bytes');
  }
  if (typeof source === 'string' || (source instanceof URL && source.protocol === 'file:')) {
    const file = openFile(source);
    return Symbol.asyncIterator in file ? collect(file, budget) : file;
  }
  if (source instanceof URL) return collect(download(source, budget), budget);
  if (source instanceof Blob) return collect(readChunks(source.stream()), budget);
  if (source instanceof ReadableStream) return collect(readChunks(source), budget);
  if (Symbol.asyncIterator in Object(source)) return collect(source, budget);
  throw createOptionError('source', 'a path, a URL, bytes, a Blob or a stream', source === null ? null : typeof source);
}

async function* download(url: URL, budget: Budget): AsyncIterable<Uint8Array> {
  const response = await fetch(url, { signal: budget.signal });
  if (!response.ok || !response.body) {
    await response.body?.cancel();
    const code = response.status === 404 ? 'FILE_NOT_FOUND' : 'IO_ERROR';
    throw new PdfError(code, `${url.origin}${url.pathname} answered with status ${response.status}`);
  }
  yield* readChunks(response.body);
}

/** Safari cannot iterate over a ReadableStream. */
async function* readChunks(stream: ReadableStream<Uint8Array>): AsyncIterable<Uint8Array> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    reader.cancel().catch(() => {});
  }
}

async function collect(stream: AsyncIterable<Uint8Array>, budget: Budget): Promise<ByteSource> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  const readAll = async (): Promise<void> => {
    for await (const chunk of stream) {
      budget.check();
      if (!ArrayBuffer.isView(chunk)) throw createOptionError('source', 'a stream of bytes', `one of ${typeof chunk}s`);
      length += chunk.length;
      if (length > budget.limits.inputBytes) throw budget.exceeded('inputBytes', 'the input');
      chunks.push(chunk);
    }
  };
  await budget.race(readAll()).catch((error) => {
    budget.check();
    throw error instanceof PdfError ? error : streamError(error);
  });
  const bytes = new Uint8Array(length);
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return createMemorySource(bytes);
}

function streamError(error: unknown): PdfError {
  const code = Object(error).code === 'ENOENT' ? 'FILE_NOT_FOUND' : 'IO_ERROR';
  return new PdfError(code, `cannot read the input: ${getErrorMessage(error)}`, { cause: error });
}
