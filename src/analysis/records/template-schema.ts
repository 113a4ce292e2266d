// Validates users' templates. schema/template.schema.json is generated from `TEMPLATE_SHAPE`.
import { getErrorMessage, PdfError } from '../../model/errors.ts';
import { checkValue } from '../../model/option-checks.ts';
import type { ValueSpec } from '../../model/options/spec.ts';
import type {
  BalanceCheck,
  ColumnTemplate,
  FieldTemplate,
  Locator,
  ProductCheck,
  SumCheck,
  Template,
} from '../../model/record.ts';
import { normalizeLabel } from './labels.ts';

/** A value's spec, extended to nested data, so that a message can name the exact path. */
export interface Shape extends Omit<ValueSpec, 'items' | 'properties'> {
  /** Of an object with fixed keys. */
  keys?: Record<string, Shape>;
  requiredKeys?: string[];
  /** Of a list, or of an object whose keys are names. */
  each?: Shape;
  /** Alternatives, by the key that identifies each. */
  variants?: Record<string, Shape>;
  /** Returns what is wrong with a string, if anything. */
  findMistake?: (value: string) => string | undefined;
}

export const NAME_PATTERN = '^(?!rows$)[A-Za-z][\\w-]*$';

const buildObject = <T>(keys: Record<keyof T, Shape>, ...requiredKeys: (keyof T & string)[]): Shape => ({
  type: 'object',
  keys,
  requiredKeys,
});
const buildList = (each: Shape, minItems = 1): Shape => ({ type: 'list', each, minItems });

const STRING: Shape = { type: 'string' };
const FLAG: Shape = { type: 'boolean' };
const NUMBER: Shape = { type: 'number', isFinite: true };
const NAMES = buildList(STRING);
const LABELS = buildList({
  type: 'string',
  findMistake: (label) => (normalizeLabel(label) ? undefined : 'expected a letter or a digit'),
});

function findPatternMistake(source: string): string | undefined {
  try {
    new RegExp(source, 'u');
  } catch (error) {
    return getErrorMessage(error);
  }
}

const LOCATOR: Record<keyof Locator, Shape> = {
  labels: LABELS,
  position: { choices: ['right', 'below'] },
  pattern: { type: 'string', findMistake: findPatternMistake },
  region: {
    ...buildObject<NonNullable<Locator['region']>>(
      { x0: NUMBER, top: NUMBER, x1: NUMBER, bottom: NUMBER, page: { type: 'integer' } },
      'x0',
      'top',
      'x1',
      'bottom',
    ),
    type: 'box',
  },
  font: STRING,
  range: { choices: ['start', 'end'] },
  party: { choices: ['sender', 'recipient'] },
};

const FIELD = buildObject<FieldTemplate>({
  ...LOCATOR,
  type: { choices: ['text', 'id', 'amount', 'number', 'date', 'currency', 'boolean'] },
  fallbacks: buildList(buildObject<Locator>(LOCATOR), 0),
  excludedLabels: LABELS,
  pick: { choices: ['first', 'last'] },
  additive: FLAG,
  inferable: FLAG,
  required: FLAG,
  inherited: FLAG,
  hidden: FLAG,
});

const COLUMN = buildObject<ColumnTemplate>(
  {
    type: { choices: ['text', 'id', 'amount', 'number', 'date'] },
    labels: LABELS,
    debitLabels: LABELS,
    creditLabels: LABELS,
    key: FLAG,
    inherited: FLAG,
  },
  'labels',
);

const CHECK: Shape = {
  type: 'object',
  variants: {
    sum: buildObject<SumCheck>({ sum: NAMES, equals: NAMES, adjustments: NAMES, unless: NAMES }, 'sum', 'equals'),
    balance: buildObject<BalanceCheck>({ balance: STRING, start: STRING, end: STRING }, 'balance'),
    product: buildObject<ProductCheck>({ product: buildList(STRING, 2), advisory: FLAG }, 'product'),
  },
};

export const TEMPLATE_SHAPE = buildObject<Template>(
  {
    $schema: STRING,
    name: STRING,
    fields: { type: 'object', each: FIELD },
    columns: { type: 'object', each: COLUMN },
    checks: buildList(CHECK, 0),
    ignore: LABELS,
    summaryLabels: LABELS,
    liabilityLabels: LABELS,
    splitOn: NAMES,
    dateOrder: { choices: ['dmy', 'mdy'] },
    decimalMark: { choices: ['.', ','] },
    embeddedInvoice: FLAG,
  },
  'fields',
);

type Path = readonly (string | number)[];

const formatPath = (path: Path): string =>
  `template${path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`)).join('')}`;

const buildError = (path: Path, message: string): PdfError =>
  new PdfError('BAD_OPTION', `${formatPath(path)}: ${message}`);

function checkShape(value: unknown, shape: Shape, path: Path): void {
  const { keys, requiredKeys = [], each, variants, findMistake, minItems } = shape;
  checkValue(formatPath(path), value, minItems ? { ...shape, expected: `a list of ${minItems} or more` } : shape);
  const mistake = findMistake?.(value as string);
  if (mistake) throw buildError(path, mistake);
  if (typeof value !== 'object' || value === null) return;
  if (variants) {
    const kind = Object.keys(variants).find((key) => key in value);
    if (!kind) throw buildError(path, `expected one of the keys ${Object.keys(variants).join(', ')}`);
    checkShape(value, variants[kind], path);
  }
  for (const [key, item] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    if (keys && !Object.hasOwn(keys, key))
      throw buildError([...path, key], `unknown key; expected one of ${Object.keys(keys).join(', ')}`);
    if (each && typeof key === 'string' && !new RegExp(NAME_PATTERN).test(key)) {
      throw buildError(
        [...path, key],
        'expected a name of letters, digits, _ and - that starts with a letter and is not "rows"',
      );
    }
    const itemShape = each ?? (item === undefined ? undefined : keys?.[key]);
    if (itemShape) checkShape(item, itemShape, [...path, key]);
  }
  const missing = requiredKeys.find((key) => Reflect.get(value, key) === undefined);
  if (missing) throw buildError([...path, missing], 'is required');
}

/** Throws BAD_OPTION with the path of the first mistake. */
export function parseTemplate(input: unknown): Template {
  checkShape(input, { ...TEMPLATE_SHAPE, expected: '"invoice", "statement" or a template object' }, []);
  const template = input as Template;
  checkFields(template);
  checkReferences(template);
  return template;
}

const isNumericType = (type: string | undefined): boolean => type === 'amount' || type === 'number';

function checkFields({ fields, columns }: Template): void {
  for (const [name, { type, labels, pattern, region, font, range, party, additive, inferable }] of Object.entries(
    fields,
  )) {
    if (range && type !== 'date') throw buildError(['fields', name, 'range'], 'expected the type date');
    if (party && labels) throw buildError(['fields', name, 'party'], 'expected no labels; use a fallback');
    if ((additive || inferable) && !isNumericType(type))
      throw buildError(['fields', name, additive ? 'additive' : 'inferable'], 'expected the type amount or number');
    if (!labels && !pattern && !region && !font && !range && !party && type !== 'currency') {
      throw buildError(['fields', name], 'expected labels, pattern, region, font or party');
    }
  }
  if (columns && Object.values(columns).filter(({ key }) => key).length !== 1) {
    throw buildError(['columns'], 'expected exactly one column with "key": true');
  }
  for (const [name, { type, key, debitLabels, creditLabels }] of Object.entries(columns ?? {})) {
    if ((debitLabels || creditLabels) && !(key && isNumericType(type))) {
      throw buildError(['columns', name], 'expected debitLabels and creditLabels only on a numeric key column');
    }
  }
}

function checkReferences({ fields, columns = {}, checks = [], splitOn }: Template): void {
  const listNumeric = (items: Record<string, { type?: string }>): string[] =>
    Object.keys(items).filter((name) => isNumericType(items[name].type));
  const [fieldNames, columnNames] = [listNumeric(fields), listNumeric(columns)];
  const termNames = [...fieldNames, ...columnNames.map((name) => `rows.${name}`)];
  const checkNames = (path: Path, given: string | string[] | undefined, known: string[]): void => {
    for (const [index, name] of [given ?? []].flat().entries()) {
      if (known.includes(name)) continue;
      throw buildError(
        Array.isArray(given) ? [...path, index] : path,
        `expected one of [${known.join(', ')}], not "${name}"`,
      );
    }
  };
  checkNames(['splitOn'], splitOn, Object.keys(fields));
  for (const [index, check] of checks.entries()) {
    const knownByKey = {
      sum: termNames,
      equals: termNames,
      adjustments: fieldNames,
      unless: fieldNames,
      start: fieldNames,
      end: fieldNames,
      balance: columnNames,
      product: columnNames,
    };
    for (const [key, known] of Object.entries(knownByKey))
      checkNames(['checks', index, key], Reflect.get(check, key), known);
    if ('product' in check && check.product.length > 2)
      throw buildError(['checks', index, 'product'], 'expected two columns');
    if (!('sum' in check) && !columnNames.some((name) => columns[name].key)) {
      throw buildError(['checks', index], 'expected a key column of the type amount or number');
    }
  }
}
