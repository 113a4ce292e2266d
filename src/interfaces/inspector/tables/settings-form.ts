// The form that shows and changes the corrections of the selected table.
import { includesPage } from '../../../api/page-selection.ts';
import type { TableChanges } from '../../../index.ts';
import { createBoxBetween } from '../../../model/box.ts';
import { getErrorMessage } from '../../../model/errors.ts';
import { checkOptions, createOptionError } from '../../../model/option-checks.ts';
import { BORDER_TOLERANCE_KEYS, TABLE_CHANGE_KEYS } from '../../../model/options/corrections.ts';
import type { PageTable } from '../analysis/page-tables.ts';
import { find, html } from '../dom.ts';
import type { Scope } from './editing.ts';

type Control = HTMLInputElement | HTMLSelectElement;

const usesRules = ({ verticalStrategy, horizontalStrategy }: TableChanges): boolean =>
  [verticalStrategy, horizontalStrategy].some((strategy) => strategy?.startsWith('lines'));

/** Each with its label, and the test of whether it has any effect. */
const TOLERANCES: Record<keyof typeof BORDER_TOLERANCE_KEYS, [string, (changes: TableChanges) => boolean]> = {
  snapTolerance: ['Snap', usesRules],
  joinTolerance: ['Join', usesRules],
  edgeMinLength: ['Shortest edge', usesRules],
  minWordsVertical: ['Column words', ({ verticalStrategy }) => verticalStrategy === 'text'],
  minWordsHorizontal: ['Row words', ({ horizontalStrategy }) => horizontalStrategy === 'text'],
};

export interface SettingsListener {
  onChanges(changes: TableChanges, gesture: unknown): void;
  onScope(scope: Scope, gesture: unknown): void;
}

function parseNumbers({ name, value }: Control): number[] {
  const numbers = value
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(Number);
  if (!numbers.every(Number.isFinite)) throw createOptionError(name, 'numbers, with commas between them', value);
  return numbers;
}

/** What the value of `control` changes. Throws BAD_OPTION if it cannot be used. */
function readChanges(control: Control): TableChanges {
  const { name, value } = control;
  if (value.trim() === '') return { [name]: undefined };
  // Each of the two replaces the other.
  if (name === 'verticalStrategy') return { columns: undefined, [name]: value } as TableChanges;
  if (name === 'horizontalStrategy') return { [name]: value } as TableChanges;
  const numbers = parseNumbers(control);
  if (name === 'columns') return { columns: numbers, verticalStrategy: undefined };
  if (name === 'area' && numbers.length !== 4) throw createOptionError(name, 'x0,top,x1,bottom', value);
  const changes = {
    [name]: name === 'area' ? createBoxBetween(numbers[0], numbers[1], numbers[2], numbers[3]) : numbers[0],
  };
  checkOptions<TableChanges>(changes, TABLE_CHANGE_KEYS);
  return changes;
}

export class SettingsForm {
  readonly #form: HTMLFormElement;
  #page = 1;

  constructor(root: HTMLElement, listener: SettingsListener) {
    const form = find<HTMLFormElement>(root, '#table-settings');
    this.#form = form;
    for (const [name, [label]] of Object.entries(TOLERANCES)) {
      const { default: placeholder, description } = BORDER_TOLERANCE_KEYS[name as keyof typeof TOLERANCES];
      const input = html('input', { name, type: 'number', min: 0, step: 'any', placeholder });
      find(form, '#tolerances').append(html('label', { title: `${name}, ${description}` }, [label, input]));
    }
    // What is typed while a box has the focus is one step of the history.
    let gesture = {};
    form.addEventListener('focusin', () => {
      gesture = {};
    });
    form.onsubmit = (event) => event.preventDefault();
    form.oninput = ({ target }) => {
      const control = target as Control;
      const step = control instanceof HTMLSelectElement ? undefined : gesture;
      try {
        if (control.name === 'scope' || control.name === 'pages') listener.onScope(this.#readScope(), step);
        else listener.onChanges(readChanges(control), step);
        this.#showError('');
      } catch (error) {
        this.#showError(getErrorMessage(error));
      }
    };
  }

  /** Shows the settings of `target`, or hides the form. A box that is being typed in keeps its text. */
  show(target: PageTable | undefined, scope: Scope | undefined): void {
    this.#form.hidden = !target;
    if (!target || !scope) return;
    const { changes, table, origin, page, correctionIndexes } = target;
    const { area, columns } = changes;
    this.#page = page;
    const values = {
      ...Object.fromEntries(Object.keys(TABLE_CHANGE_KEYS).map((key) => [key, Reflect.get(changes, key)])),
      area: area && [area.x0, area.top, area.x1, area.bottom].join(', '),
      columns: columns?.join(', '),
      scope: scope.kind,
      pages: scope.kind === 'pages' ? scope.pages : `${page}-`,
    };
    for (const [name, value] of Object.entries(values)) {
      const control = this.#getControl(name);
      if (!control.matches('input:focus')) control.value = String(value ?? '');
    }
    if (!this.#form.querySelector('input:focus')) this.#showError('');
    const { x0, top, x1, bottom } = target.box;
    this.#getControl('area').setAttribute('placeholder', [x0, top, x1, bottom].join(', '));
    this.#getControl('columns').setAttribute('placeholder', target.columns.join(', '));
    this.#getControl('headerRows').setAttribute('placeholder', String(table?.headerRows ?? ''));
    for (const [name, [, hasEffect]] of Object.entries(TOLERANCES))
      this.#getControl(name).disabled = !hasEffect(changes);
    this.#getControl('scope').disabled = correctionIndexes.length === 0;
    find<HTMLOptionElement>(this.#form, 'option[value=table]').disabled =
      !origin?.selector.containing && scope.kind !== 'table';
    find(this.#form, '#pages-label').hidden = scope.kind !== 'pages';
  }

  #readScope(): Scope {
    const kind = this.#getControl('scope').value as Scope['kind'];
    if (kind !== 'pages') return { kind };
    const pages = this.#getControl('pages').value.trim() || undefined;
    if (!includesPage({ pages }, this.#page))
      throw createOptionError('pages', `a list that includes page ${this.#page}`, pages);
    return { kind, pages };
  }

  #getControl(name: string): Control {
    return find(this.#form, `[name=${name}]`);
  }

  #showError(message: string): void {
    find(this.#form, '#settings-error').textContent = message;
  }
}
