// Validates values against the declarations in options/.
import { PdfError } from './errors.ts';
import type { OptionSpecs, ValueSpec, ValueType } from './options/spec.ts';

export const createOptionError = (name: string, expected: string, value: unknown): PdfError =>
  new PdfError('BAD_OPTION', `${name} must be ${expected}, not ${formatValue(value)}`);

/** Throws BAD_OPTION for an invalid value, and for an undeclared name, which would otherwise be silently ignored. */
export function checkOptions<Options>(options: Options, specs: NoInfer<OptionSpecs<Options>>, name?: string): void {
  // The value may be a misplaced password.
  if (!isObject(options)) throw buildSecretError(name ?? 'options', 'an object', options);
  for (const key of Object.keys(options)) {
    const value = options[key];
    if (value === undefined) continue;
    if (!Object.hasOwn(specs, key)) {
      throw createOptionError(`a name in ${name ?? 'options'}`, `one of ${Object.keys(specs).join(', ')}`, key);
    }
    checkValue(name ? `${name}.${key}` : key, value, specs[key as keyof Options]);
  }
}

/** Throws BAD_OPTION unless `value` matches `spec`. */
export function checkValue(name: string, value: unknown, spec: ValueSpec): void {
  const match = findMatchingSpec(value, spec);
  if (!match) throw (spec.isSecret ? buildSecretError : createOptionError)(name, describeSpec(spec), value);
  if (match.properties) checkOptions(value as Record<string, unknown>, match.properties, name);
}

export function checkList(name: string, value: unknown): void {
  if (!Array.isArray(value)) throw buildSecretError(name, 'a list', value);
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const findMatchingSpec = (value: unknown, spec: ValueSpec): ValueSpec | undefined =>
  matchesSpec(value, spec) ? spec : spec.or?.find((alternative) => matchesSpec(value, alternative));

function matchesSpec(value: unknown, spec: ValueSpec): boolean {
  const { type, choices, items } = spec;
  if (choices) return (choices as readonly unknown[]).includes(value);
  switch (type) {
    case undefined:
      return true;
    case 'integer':
      return Number.isInteger(value) && isInRange(value as number, spec);
    case 'number':
      return typeof value === 'number' && isInRange(value, spec);
    case 'string':
      return typeof value === 'string' && (!spec.pattern || new RegExp(spec.pattern).test(value));
    case 'regexp':
      return value instanceof RegExp;
    case 'signal':
      return isObject(value) && typeof value.aborted === 'boolean';
    case 'box':
      return isBox(value, spec.mayBeEmpty);
    case 'object':
      return isObject(value);
    case 'list':
      if (!Array.isArray(value) || value.length < (spec.minItems ?? 0)) return false;
      return !items || value.every((item) => findMatchingSpec(item, items));
    default:
      return typeof value === type;
  }
}

function isInRange(value: number, spec: ValueSpec): boolean {
  const { minimum = -Infinity, maximum = Infinity, exclusiveMinimum } = spec;
  if (spec.isFinite && !Number.isFinite(value)) return false;
  return value >= minimum && value <= maximum && (exclusiveMinimum === undefined || value > exclusiveMinimum);
}

function isBox(value: unknown, mayBeEmpty = false): boolean {
  const { x0, top, x1, bottom } = Object(value);
  if (mayBeEmpty) return [x0, top, x1, bottom].every(Number.isFinite) && x0 <= x1 && top <= bottom;
  return [x0, top, x1, bottom].every((side) => typeof side === 'number') && x0 < x1 && top < bottom;
}

const TYPE_DESCRIPTIONS: Record<ValueType, string> = {
  boolean: 'a boolean',
  integer: 'an integer',
  number: 'a number',
  string: 'a string',
  function: 'a function',
  regexp: 'a RegExp',
  signal: 'an AbortSignal',
  box: 'a box with x0 < x1 and top < bottom',
  list: 'a list',
  object: 'an object',
};

function describeSpec(spec: ValueSpec): string {
  const { type, choices, expected, or = [] } = spec;
  if (expected) return expected;
  const primary = choices
    ? `${choices.length > 1 ? 'one of ' : ''}${choices.map(formatValue).join(', ')}`
    : `${type && TYPE_DESCRIPTIONS[type]}${describeRange(spec)}`;
  return [primary, ...or.map(describeSpec)].join(' or ');
}

function describeRange({ minimum, maximum, exclusiveMinimum }: ValueSpec): string {
  if (exclusiveMinimum !== undefined) return ` greater than ${exclusiveMinimum}`;
  if (minimum === undefined) return '';
  return maximum === undefined ? ` of at least ${minimum}` : ` from ${minimum} to ${maximum}`;
}

const MAX_VALUE_CHARS = 200;

function formatValue(value: unknown): string {
  if (typeof value === 'string') return `"${value}"`;
  if (typeof value !== 'object' || value instanceof RegExp) return String(value).slice(0, MAX_VALUE_CHARS);
  try {
    return JSON.stringify(value).slice(0, MAX_VALUE_CHARS);
  } catch {
    // It has a cycle or a bigint.
    return 'an object';
  }
}

/** Like `createOptionError`, but names only the type of `value`. */
function buildSecretError(name: string, expected: string, value: unknown): PdfError {
  const type = value === null ? 'null' : Array.isArray(value) ? 'list' : value === '' ? 'empty string' : typeof value;
  return new PdfError('BAD_OPTION', `${name} must be ${expected} (given: ${type})`);
}
