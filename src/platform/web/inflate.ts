import { Inflate } from 'fflate';

/** Deflate expands at most about a thousandfold, so the limit is never passed by more than 64 MB. */
const STEP_BYTES = 64 * 1024;

/**
 * Inflates raw deflate data, or gives null if the result would be over `maxBytes` bytes.
 * Throws if the data is corrupt, or if it is cut short and `partial` is false.
 */
export function inflate(deflated: Uint8Array, maxBytes: number, partial: boolean): Uint8Array | null {
  const chunks: Uint8Array[] = [];
  let length = 0;
  const inflater = new Inflate((chunk) => {
    chunks.push(chunk);
    length += chunk.length;
  });
  for (let at = 0; at < deflated.length; at += STEP_BYTES) {
    inflater.push(deflated.subarray(at, at + STEP_BYTES), !partial && at + STEP_BYTES >= deflated.length);
    if (length > maxBytes) return null;
  }
  if (chunks.length === 1) return chunks[0];
  const out = new Uint8Array(length);
  let at = 0;
  for (const chunk of chunks) {
    out.set(chunk, at);
    at += chunk.length;
  }
  return out;
}
