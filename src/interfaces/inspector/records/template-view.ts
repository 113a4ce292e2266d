// The controls that edit a user's template: its fields, its columns and its sums.
import type { ColumnTemplate, FieldTemplate, Template } from '../../../index.ts';
import { createButton, createGrid, createSection, html } from '../dom.ts';
import { buildName, type Group, listTerms, removeItem, renameItem, updateItem } from './template-edits.ts';

type Commit = (template: Template) => void;

const COLUMN_TYPES = ['text', 'id', 'amount', 'number', 'date'];
const TYPES: Record<Group, string[]> = { fields: [...COLUMN_TYPES, 'currency', 'boolean'], columns: COLUMN_TYPES };
const VALID_NAME = /^(?!rows$)[A-Za-z][\w-]*$/;

function createSelect(label: string, choices: string[], selected?: string): HTMLSelectElement {
  const options = choices.map((choice) => new Option(choice || '(nothing)', choice, false, choice === selected));
  return html('select', { 'aria-label': label }, options);
}

function createRemoveButton(label: string, action: () => void): HTMLElement {
  return Object.assign(createButton('✕', action), { className: 'quiet', ariaLabel: label, title: label });
}

function describeLocator({ labels, region }: FieldTemplate): string {
  if (labels) return labels.map((label) => `“${label}”`).join(', ');
  return region ? 'its position' : 'a pattern or a font';
}

function createItemRow(template: Template, group: Group, name: string, commit: Commit): HTMLElement {
  const items: Record<string, FieldTemplate & Partial<Pick<ColumnTemplate, 'key'>>> = template[group] ?? {};
  const item = items[name];
  const nameInput = html('input', { value: name, 'aria-label': `Name of ${name}`, autocomplete: 'off' });
  nameInput.onchange = () => {
    const { value } = nameInput;
    nameInput.value = VALID_NAME.test(value) && !Object.hasOwn(items, value) ? value : buildName(value, items);
    commit(renameItem(template, group, name, nameInput.value));
  };
  const typeSelect = createSelect(`Type of ${name}`, TYPES[group], item.type ?? 'text');
  typeSelect.onchange = () =>
    commit(updateItem(template, group, name, { type: typeSelect.value as FieldTemplate['type'] }));
  const flagName = group === 'fields' ? 'required' : 'key';
  const flag = html('input', {
    type: group === 'fields' ? 'checkbox' : 'radio',
    'aria-label': `${name} is ${flagName}`,
  });
  flag.checked = item[flagName] === true;
  flag.onchange = () => commit(updateItem(template, group, name, { [flagName]: flag.checked || undefined }));
  const removeButton = createRemoveButton(`Remove ${name}`, () => commit(removeItem(template, group, name)));
  const cells = [nameInput, typeSelect, describeLocator(item), flag, removeButton];
  return html(
    'tr',
    {},
    cells.map((cell) => html('td', {}, [cell])),
  );
}

function createChecks(template: Template, commit: Commit): HTMLElement[] {
  const { checks = [] } = template;
  const terms = listTerms(template);
  const rows = checks.map((check, index) => {
    const text = 'sum' in check ? `${check.sum.join(' + ')} = ${check.equals.join(' or ')}` : JSON.stringify(check);
    const remove = () => commit({ ...template, checks: checks.toSpliced(index, 1) });
    return html('div', { class: 'row' }, [
      html('code', {}, text),
      createRemoveButton(`Remove check ${index + 1}`, remove),
    ]);
  });
  if (terms.length < 2) return rows;
  const selects = [
    createSelect('First term', terms),
    createSelect('Second term', ['', ...terms]),
    createSelect('Sum', terms, terms.at(-1)),
  ];
  const addButton = createButton('Add check', () => {
    const [first, second, total] = selects.map(({ value }) => value);
    commit({ ...template, checks: [...checks, { sum: second ? [first, second] : [first], equals: [total] }] });
  });
  return [...rows, html('div', { class: 'row new-check' }, [selects[0], '+', selects[1], '=', selects[2], addButton])];
}

export function createTemplateView(template: Template, buttons: Node[], commit: Commit): HTMLElement {
  const createGroup = (group: Group, headers: string[]): HTMLElement[] => {
    const rows = Object.keys(template[group] ?? {}).map((name) => createItemRow(template, group, name, commit));
    return rows.length > 0 ? [createGrid(headers, rows)] : [];
  };
  const body = html('div', { class: 'template' }, [
    ...createGroup('fields', ['Field', 'Type', 'Found by', 'Required', '']),
    ...createGroup('columns', ['Column', 'Type', 'Header', 'In every row', '']),
    ...createChecks(template, commit),
  ]);
  return createSection('Template', 'For --template', buttons, body);
}
