import { constants, inflateRawSync } from 'node:zlib';

/** Page content seldom shrinks more than this, so one chunk usually holds the result and nothing is copied. */
const EXPECTED_RATIO = 4;
const MAX_CHUNK_BYTES = 2 ** 22;

/**
 * Inflates raw deflate data, or gives null if the result would be over `maxBytes` bytes.
 * Throws if the data is corrupt, or if it is cut short and `partial` is false.
 */
export function inflate(deflated: Uint8Array, maxBytes: number, partial: boolean): Uint8Array | null {
  const chunkSize = Math.min(MAX_CHUNK_BYTES, deflated.length * EXPECTED_RATIO + 1024);
  try {
    const out = inflateRawSync(deflated, {
      chunkSize,
      maxOutputLength: Math.min(maxBytes, 2 ** 31 - 1),
      finishFlush: partial ? constants.Z_SYNC_FLUSH : constants.Z_FINISH,
    });
    // A small result is a view of Node's shared Buffer pool, all of which it would keep alive in a cache.
    const isPooled = out.buffer.byteLength > Math.max(chunkSize, out.length);
    return isPooled ? new Uint8Array(out) : new Uint8Array(out.buffer, out.byteOffset, out.length);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') return null;
    throw error;
  }
}
