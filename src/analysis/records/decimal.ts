// Exact decimal arithmetic, in integer millionths.

const DECIMAL_COUNT = 6;
export const ONE = 10n ** BigInt(DECIMAL_COUNT);

/** A printed number has at most 15 digits, so the shortest form of `value` has exactly the printed digits. */
export function toDecimal(value: number): bigint {
  if (Math.abs(value) < 10 ** -DECIMAL_COUNT) return 0n;
  const [whole, fraction = ''] = String(value).split('.');
  return BigInt(whole + fraction.slice(0, DECIMAL_COUNT).padEnd(DECIMAL_COUNT, '0'));
}

export const fromDecimal = (decimal: bigint): number => Number(`${decimal}e-${DECIMAL_COUNT}`);

export const sumDecimals = (values: readonly number[]): bigint =>
  values.reduce((sum, value) => sum + toDecimal(value), 0n);

export const getMagnitude = (decimal: bigint): bigint => (decimal < 0n ? -decimal : decimal);

/** With at least two decimals, for messages. */
export function formatDecimal(decimal: bigint): string {
  const value = fromDecimal(decimal);
  return decimal % (ONE / 100n) === 0n ? value.toFixed(2) : String(value);
}
