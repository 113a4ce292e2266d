const decoder = new TextDecoder('utf-16le');

/** The first `length` units as a string. */
export const decodeUtf16 = (units: Uint16Array, length: number): string => decoder.decode(units.subarray(0, length));
