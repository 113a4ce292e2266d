// Changes to a template. Each returns a new one, and keeps it valid: one key column, and checks only on numbers.
import type { ColumnTemplate, FieldTemplate, Template, TemplateCheck } from '../../../index.ts';

export type Group = 'fields' | 'columns';

const MAX_NAME_WORD_COUNT = 4;

export const isNumericType = (type: string | undefined): boolean => type === 'amount' || type === 'number';

/** `text` in camel case, as a name that `taken` does not have. */
export function buildName(text: string, taken: object): string {
  const words = text
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z][a-z\d]*/g) ?? ['value'];
  const stem = words
    .slice(0, MAX_NAME_WORD_COUNT)
    .map((word, index) => (index === 0 ? word : word[0].toUpperCase() + word.slice(1)))
    .join('');
  let name = stem;
  for (let count = 2; Object.hasOwn(taken, name) || name === 'rows'; count++) name = `${stem}${count}`;
  return name;
}

/** The names that can be terms of a sum. */
export const listTerms = ({ fields, columns = {} }: Template): string[] => [
  ...Object.keys(columns).flatMap((name) => (isNumericType(columns[name].type) ? `rows.${name}` : [])),
  ...Object.keys(fields).filter((name) => isNumericType(fields[name].type)),
];

/** `check` with each name replaced by `mapTerm`, which gets a column's name as `rows.NAME`. */
function mapTerms(check: TemplateCheck, mapTerm: (term: string) => string): TemplateCheck {
  const entries = Object.entries(check).map(([key, value]) => {
    const isColumn = key === 'balance' || key === 'product';
    const mapName = (name: string): string =>
      isColumn ? mapTerm(`rows.${name}`).slice('rows.'.length) : mapTerm(name);
    return [key, Array.isArray(value) ? value.map(mapName) : typeof value === 'string' ? mapName(value) : value];
  });
  return Object.fromEntries(entries);
}

function repairTemplate(template: Template): Template {
  const entries = Object.entries(template.columns ?? {});
  const [key] =
    entries.find(([, column]) => column.key) ??
    entries.findLast(([, { type }]) => isNumericType(type)) ??
    entries.at(0) ??
    [];
  const columns = key && { ...template.columns, [key]: { ...template.columns?.[key], key: true } as ColumnTemplate };
  const terms = listTerms(template);
  const checks = template.checks?.filter((check) => {
    let isValid = 'sum' in check || terms.includes(`rows.${key}`);
    mapTerms(check, (term) => {
      isValid &&= terms.includes(term);
      return term;
    });
    return isValid;
  });
  const splitOn = template.splitOn?.filter((name) => Object.hasOwn(template.fields, name));
  return {
    ...template,
    columns: columns || undefined,
    checks: checks?.length ? checks : undefined,
    splitOn: splitOn?.length ? splitOn : undefined,
  };
}

/** Adds or changes the field or column `name`. A column that gets `key` takes it from the others. */
export function updateItem(
  template: Template,
  group: Group,
  name: string,
  changes: (FieldTemplate & Partial<ColumnTemplate>) | FieldTemplate,
): Template {
  const items = Object.entries<object>(template[group] ?? {});
  const others = Object.fromEntries(
    'key' in changes ? items.map(([other, item]) => [other, { ...item, key: undefined }]) : items,
  );
  return repairTemplate({ ...template, [group]: { ...others, [name]: { ...others[name], ...changes } } });
}

/** The last column of amounts is the key, since every row has a total, or else the first column. */
export function addColumn(template: Template, label: string, type: ColumnTemplate['type']): Template {
  const key = type === 'amount' ? { key: true } : {};
  return updateItem(template, 'columns', buildName(label, template.columns ?? {}), { type, labels: [label], ...key });
}

export function removeItem(template: Template, group: Group, name: string): Template {
  const items = Object.entries(template[group] ?? {}).filter(([other]) => other !== name);
  return repairTemplate({ ...template, [group]: Object.fromEntries(items) });
}

export function renameItem(template: Template, group: Group, name: string, newName: string): Template {
  const prefix = group === 'columns' ? 'rows.' : '';
  const mapTerm = (term: string): string => (term === prefix + name ? prefix + newName : term);
  const items = Object.entries(template[group] ?? {}).map(([other, item]) => [other === name ? newName : other, item]);
  const checks = template.checks?.map((check) => mapTerms(check, mapTerm));
  return { ...template, [group]: Object.fromEntries(items), checks, splitOn: template.splitOn?.map(mapTerm) };
}
