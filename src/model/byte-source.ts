/** Random access to a file, so that a large one is never held whole. */
export interface ByteSource {
  readonly length: number;
  /** The whole file when it is in memory, which spares the reader from asking for ranges. */
  readonly bytes: Uint8Array | null;
  /** Up to `length` bytes from `offset`; fewer at the end of the file. Callers must not change them. */
  read(offset: number, length: number): Uint8Array;
  close(): void;
}

export function createMemorySource(input: Uint8Array): ByteSource {
  // A Buffer is viewed as a plain array so that hot loops meet one type only.
  const bytes = new Uint8Array(input.buffer, input.byteOffset, input.length);
  return { length: bytes.length, bytes, read: (offset, length) => bytes.subarray(offset, offset + length), close() {} };
}
