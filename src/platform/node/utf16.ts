/** The first `length` units as a string. Buffer is several times quicker at it than TextDecoder. */
export const decodeUtf16 = (units: Uint16Array, length: number): string =>
  Buffer.from(units.buffer, units.byteOffset, 2 * length).toString('utf16le');
