// Turns declared options into flags, and parsed flags back into options.
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Box } from '../../model/box.ts';
import type { OptionSpec, OptionSpecs } from '../../model/options/spec.ts';

/** A flag whose values accumulate. */
class RepeatableOption extends Option {}

export function parseNumber(text: string): number {
  if (text.trim() === '' || Number.isNaN(Number(text))) throw new InvalidArgumentError('It must be a number.');
  return Number(text);
}

function parseBox(text: string): Box {
  const numbers = text.split(',').map(parseNumber);
  if (numbers.length !== 4) throw new InvalidArgumentError('It must be x0,top,x1,bottom in points.');
  const [x0, top, x1, bottom] = numbers;
  return { x0, top, x1, bottom };
}

/** Adds `name=value` to `previous`. */
function parseProperty(properties: OptionSpecs, text: string, previous: object = {}): object {
  const [name, value = ''] = text.split('=');
  if (!Object.hasOwn(properties, name)) {
    throw new InvalidArgumentError(`The name must be one of ${Object.keys(properties).join(', ')}.`);
  }
  if (Object.hasOwn(previous, name)) throw new InvalidArgumentError(`${name} is given more than once.`);
  return { ...previous, [name]: parseValue(properties[name], value) };
}

/** Only converts `text`. The library checks the value's range. */
function parseValue(spec: Omit<OptionSpec, 'description'>, text: string, previous?: unknown): unknown {
  switch (spec.type) {
    case 'boolean':
      if (text !== 'true' && text !== 'false') throw new InvalidArgumentError('It must be true or false.');
      return text === 'true';
    case 'integer':
    case 'number':
      return parseNumber(text) * (spec.flagScale ?? 1);
    case 'box':
      return parseBox(text);
    case 'list':
      if (spec.isRepeatable) return [...((previous as string[] | undefined) ?? []), text];
      return text.split(',').map((item) => parseValue(spec.items ?? {}, item));
    case 'object':
      return parseProperty(spec.properties ?? {}, text, previous as object | undefined);
    default:
      return text;
  }
}

function formatHelp(spec: OptionSpec, isRepeatable: boolean): string {
  const { type, description, flagScale } = spec;
  if (type === 'boolean') return spec.default ? `do not ${description}` : description;
  const shownDefault = spec.defaultText ?? (flagScale ? Number(spec.default) / flagScale : spec.default);
  return `${description}${isRepeatable ? '; may be repeated' : ''}${shownDefault ? ` (default: ${shownDefault})` : ''}`;
}

export function createFlag(spec: OptionSpec & { flag: string }): Option {
  const isRepeatable = spec.type === 'object' || spec.isRepeatable === true;
  const help = formatHelp(spec, isRepeatable).replaceAll('`', '');
  const option = new (isRepeatable ? RepeatableOption : Option)(spec.flag, help);
  if (spec.env) option.env(spec.env);
  if (spec.choices && !spec.type) return option.choices(spec.choices.map(String));
  return option.required ? option.argParser((text, previous) => parseValue(spec, text, previous)) : option;
}

const hasFlag = (spec: OptionSpec): spec is OptionSpec & { flag: string } => spec.flag !== undefined;

/** Adds a flag for each option that declares one. `conflicts` maps an option to the flags that it excludes. */
export function addFlags(command: Command, specs: OptionSpecs, conflicts: Record<string, string[]> = {}): Command {
  for (const [name, spec] of Object.entries(specs)) {
    if (hasFlag(spec)) command.addOption(createFlag(spec).conflicts(conflicts[name] ?? []));
  }
  return command;
}

/** The options of `specs` whose flags were given, under the library's names. */
export function readFlags<Options>(flags: object, specs: OptionSpecs): Options {
  const options: Record<string, unknown> = {};
  for (const [name, { flag }] of Object.entries(specs)) {
    if (!flag) continue;
    const option = new Option(flag);
    const value = (flags as Record<string, unknown>)[option.attributeName()];
    // Commander sets a `--no-` flag that is absent to true.
    if (value !== undefined && !(option.negate && value === true)) options[name] = value;
  }
  return options as Options;
}

/** Commander would keep only the last value of `--pages 1 --pages 3`. */
export function rejectRepeatedFlags(command: Command): void {
  const given = new Map<string, Option>();
  for (const option of command.options) {
    if (option instanceof RepeatableOption) continue;
    command.on(`option:${option.name()}`, () => {
      const previous = given.get(option.attributeName());
      given.set(option.attributeName(), option);
      if (previous && previous !== option) command.error(`error: ${option.long} cannot be used with ${previous.long}`);
      if (previous && option.required) command.error(`error: ${option.long} is given more than once`);
    });
  }
}
