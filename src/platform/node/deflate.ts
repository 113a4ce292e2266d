import { promisify } from 'node:util';
import zlib from 'node:zlib';

export { crc32 } from 'node:zlib';

/** On drawn pages, higher levels take twice as long to save a tenth. */
const LEVEL = 3;
const CHUNK_BYTES = 2 ** 20;

export const deflate = (bytes: Uint8Array): Promise<Uint8Array> =>
  promisify(zlib.deflate)(bytes, { level: LEVEL, chunkSize: CHUNK_BYTES });
