type NumberArray = Uint8Array | Uint16Array | Int32Array | Float32Array;

/** A copy of `array` with room for at least `length` items. */
export function enlargeArray<T extends NumberArray>(array: T, length: number): T {
  const larger = new (array.constructor as new (length: number) => T)(Math.max(length, array.length * 2));
  larger.set(array);
  return larger;
}
