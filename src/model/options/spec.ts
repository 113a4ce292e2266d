// Each option is declared once, as plain data, in this directory. The library's validation, the CLI's flags, the
// server's parameters, the MCP schemas and the tables in docs/ (`node scripts/option-docs.mjs`) derive from that.

export type ValueType =
  'boolean' | 'integer' | 'number' | 'string' | 'function' | 'regexp' | 'signal' | 'box' | 'list' | 'object';

/** A set of valid values. With neither `type` nor `choices`, every value is valid. */
export interface ValueSpec {
  type?: ValueType;
  choices?: readonly (string | number | boolean | null)[];
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
  /** Rejects an infinite number. */
  isFinite?: boolean;
  /** Accepts a box with no width or no height. */
  mayBeEmpty?: boolean;
  /** The source of a regular expression that a string must match. */
  pattern?: string;
  items?: ValueSpec;
  minItems?: number;
  properties?: OptionSpecs;
  /** Further values, which only the library accepts. */
  or?: readonly ValueSpec[];
  /** Completes "NAME must be …", where the derived text would be unclear. */
  expected?: string;
  /** The value never appears in a message or a URL. */
  isSecret?: boolean;
}

export interface OptionSpec extends ValueSpec {
  /** Starts in lower case and has no final period. A boolean's is a verb phrase that follows "do not". */
  description: string;
  /** Whole sentences, for the docs only. */
  details?: string;
  default?: string | number | boolean | readonly string[];
  /** Describes a default that is not one value. */
  defaultText?: string;
  isRequired?: boolean;
  /**
   * In Commander's syntax. An option without a flag belongs to the library alone. One with a flag and a scalar type
   * is also an option of batches, the server and MCP, unless it `isHostSetting`.
   */
  flag?: string;
  /** The option's value is the flag's multiplied by this. */
  flagScale?: number;
  /** The flag of a list is given once for each item, instead of once with commas. */
  isRepeatable?: boolean;
  /** The environment variable that replaces a missing flag. */
  env?: string;
  /** No client of a server or a queue may set it. */
  isHostSetting?: boolean;
}

/** An entry for every key of `Options`. `checkOptions` takes this type, so a missing entry fails to compile. */
export type OptionSpecs<Options = Record<string, unknown>> = Readonly<Record<keyof Options, OptionSpec>>;

/** The defined values of `options` that `specs` declares, in the order of declaration. */
export function pickOptions<Options extends object, Specs extends object>(
  options: Options,
  specs: Specs,
): Pick<Options, keyof Options & keyof Specs> {
  const picked: Partial<Options> = {};
  for (const name of Object.keys(specs) as (keyof Options)[]) {
    if (options[name] !== undefined) picked[name] = options[name];
  }
  return picked as Options;
}

/** `options`, with the declared default for each one that is undefined. */
export function applyDefaults<Options extends object, Specs extends OptionSpecs>(options: Options, specs: Specs) {
  const defaults = Object.fromEntries(Object.entries(specs).map(([name, spec]) => [name, spec.default]));
  type Defaults = { [Name in keyof Specs]: Specs[Name] extends { default: infer Value } ? Value : unknown };
  return { ...defaults, ...pickOptions(options, specs) } as Options & Defaults;
}
