import type { ByteSource } from '../../model/byte-source.ts';
import { createOptionError } from '../../model/option-checks.ts';

export function openFile(path: string | URL): ByteSource | AsyncIterable<Uint8Array> {
  throw createOptionError(
    'source',
    'bytes, a Blob, a stream or a URL object where there is no file system',
    String(path),
  );
}
