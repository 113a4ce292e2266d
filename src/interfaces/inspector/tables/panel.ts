// The Tables tab: the list of the document's tables, the selected one, and the corrections.
import { findMostOverlapping } from '../../../analysis/corrections/plan.ts';
import type { Box, TableChanges } from '../../../index.ts';
import { roundBox } from '../../../model/box.ts';
import type { Sheet } from '../analysis/analysis.ts';
import type { PageTable } from '../analysis/page-tables.ts';
import type { Corrections } from '../analysis/results.ts';
import { chooseJsonFile, createButton, createEmptyState, createSection, download, find, html } from '../dom.ts';
import { getStem } from '../open-file.ts';
import type { LoadedPanel, Panel, PanelContext } from '../panels/panel.ts';
import { buildTablesCode, buildTablesCommand, createSnippet, formatCorrections } from '../snippets.ts';
import { addArea, applyChanges, applyScope, getScope, removeCorrections } from './editing.ts';
import { Guides } from './guides.ts';
import { SettingsForm } from './settings-form.ts';
import { createTableView } from './table-view.ts';

interface Shown {
  page: number;
  /** Those that `tables` were read with. The user's may be newer. */
  corrections: Corrections;
  tables: PageTable[];
  target: PageTable | undefined;
}

const MAX_TITLE_LENGTH = 70;

export class TablesPanel implements Panel {
  readonly #context: PanelContext;
  readonly #form: SettingsForm;
  readonly #guides: Guides;
  readonly #list: HTMLSelectElement;
  #shown: Shown | undefined;
  /** The changes to the target since `#shown` was read. */
  #pending: TableChanges = {};
  /** The selected table is the one that overlaps this most, since corrections change the tables' indexes. */
  #selection: { page: number; box: Box } | undefined;
  #revealsSelection = false;
  #showsColumns = false;
  #isDrawing = false;

  constructor(context: PanelContext) {
    const { root, work, view } = context;
    this.#context = context;
    this.#list = find(root, '#table-list');
    this.#form = new SettingsForm(root, {
      onChanges: (changes, gesture) => this.#changeTarget(changes, gesture),
      onScope: (scope, gesture) => {
        const { corrections = [], target } = this.#shown ?? {};
        if (target) work.commit({ corrections: applyScope(corrections, target, scope) }, gesture);
      },
    });
    this.#guides = new Guides(view, {
      onSelect: (index) => this.#shown && this.#select(this.#shown.page, this.#shown.tables[index].box),
      onDraw: (area) => {
        this.#isDrawing = false;
        this.#selection = { page: work.view.page, box: area };
        work.commit({ corrections: addArea(work.edits.corrections, work.view.page, roundBox(area)) });
      },
      onResize: (area, gesture) => this.#changeTarget({ area: roundBox(area) }, gesture),
      onColumns: (columns, gesture) => this.#changeTarget({ columns, verticalStrategy: undefined }, gesture),
    });
    this.#list.onchange = () => this.#selectJoined(Number(this.#list.value));
    find(root, '#previous-table').onclick = () => this.#step(-1);
    find(root, '#next-table').onclick = () => this.#step(1);
    find(root, '#edit-columns').onclick = () => this.#setModes(!this.#showsColumns, false);
    find(root, '#draw-area').onclick = () => this.#setModes(this.#showsColumns, !this.#isDrawing);
    find(root, '#reset-table').onclick = () => {
      const { corrections = [], target } = this.#shown ?? {};
      if (target) work.commit({ corrections: removeCorrections(corrections, target) });
    };
  }

  cancel(): void {
    this.#setModes(this.#showsColumns, false);
  }

  async load({ number: page }: Sheet): Promise<LoadedPanel> {
    const { file, work } = this.#context;
    const { corrections } = work.edits;
    if (this.#shown?.page !== page) this.#guides.draw(undefined);
    const tables = await file.analysis.readPageTables(page, corrections);
    const boxes = tables.map(({ box }) => box);
    const index = this.#selection?.page === page ? Math.max(0, findMostOverlapping(boxes, this.#selection.box)) : 0;
    const shown = { page, corrections, tables, target: tables.at(index) };
    return { key: String(index), build: () => this.#createContent(shown), onShown: () => this.#showControls(shown) };
  }

  #createContent({ target, corrections }: Shown): HTMLElement {
    const { file, work } = this.#context;
    const table = target?.table
      ? createTableView(target, target.table, this.#context)
      : target
        ? createEmptyState('This area holds no text', 'Drag its sides over the table, or press Reset.')
        : createEmptyState('No table found on this page', 'If there is one, drag an area around it on the page.');
    const text = formatCorrections(corrections);
    const saveButton = createButton('Save corrections', () =>
      download(`${getStem(file)}.corrections.json`, new Blob([`${text}\n`])),
    );
    saveButton.disabled = corrections.length === 0;
    const loadButton = createButton('Load corrections', () =>
      chooseJsonFile(async (json) => work.commit({ corrections: await file.analysis.parseCorrections(json) })),
    );
    const body = corrections.length > 0 ? html('pre', { class: 'snippet', id: 'corrections' }, text) : html('div');
    return html('div', {}, [
      table,
      createSection(
        'Corrections',
        corrections.length > 0 ? 'For --corrections' : 'None yet',
        [loadButton, saveButton],
        body,
      ),
      createSnippet('Command', 'Gives all tables', buildTablesCommand(file, corrections)),
      createSnippet('Code', '', buildTablesCode(file, corrections)),
    ]);
  }

  #showControls(shown: Shown): void {
    const { root, work } = this.#context;
    const { corrections, target, page } = shown;
    // After an undo the changes are gone, and during a drag newer ones are on their way.
    const isCurrent = corrections === work.edits.corrections;
    if (isCurrent || this.#shown?.page !== page) this.#pending = {};
    this.#shown = shown;
    this.#showList();
    if (!isCurrent) return;
    this.#form.show(target, target && getScope(corrections, target));
    find<HTMLButtonElement>(root, '#reset-table').disabled = !target?.correctionIndexes.length;
    this.#setModes(this.#showsColumns, this.#isDrawing);
    if (this.#revealsSelection)
      root.querySelector('#guides .area')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    this.#revealsSelection = false;
  }

  #showList(): void {
    const { tables = [] } = this.#context.getSummary() ?? {};
    const { target } = this.#shown ?? {};
    if (target?.table && !target.joined) return;
    const options = tables.map(({ page, lastPage, title }, index) => {
      const pages = page === lastPage ? `page ${page}` : `pages ${page}–${lastPage}`;
      const label = [`Table ${index + 1} of ${tables.length}`, pages, title.slice(0, MAX_TITLE_LENGTH)];
      return new Option(label.filter(Boolean).join(' · '), String(index));
    });
    if (!target?.joined) options.unshift(new Option(`Tables in this document: ${tables.length}`, '-1'));
    this.#list.replaceChildren(...options);
    this.#list.value = String(target?.joined?.index ?? -1);
  }

  #setModes(showsColumns: boolean, isDrawing: boolean): void {
    const { root } = this.#context;
    const { tables = [], target } = this.#shown ?? {};
    [this.#showsColumns, this.#isDrawing] = [showsColumns, isDrawing];
    find(root, '#edit-columns').ariaPressed = String(showsColumns);
    find(root, '#draw-area').ariaPressed = String(isDrawing);
    find<HTMLButtonElement>(root, '#edit-columns').disabled = !target;
    find(root, '#table-hint').textContent =
      isDrawing || !target
        ? 'Drag on the page to draw an area around a table.'
        : showsColumns
          ? 'Drag a line, press its ×, or double-click to add one.'
          : 'Drag a side of the table, or click another table.';
    this.#guides.draw({
      boxes: tables.map(({ box }) => box),
      selected: target ? tables.indexOf(target) : -1,
      columns: target?.columns ?? [],
      showsColumns,
      isSideways: target?.isSideways ?? false,
      isDrawing: isDrawing || !target,
    });
  }

  #changeTarget(changes: TableChanges, gesture: unknown): void {
    const { corrections = [], target } = this.#shown ?? {};
    if (!target) return;
    if (changes.columns) this.#showsColumns = true;
    this.#pending = { ...this.#pending, ...changes };
    this.#selection = { page: target.page, box: this.#pending.area ?? target.box };
    this.#context.work.commit({ corrections: applyChanges(corrections, target, this.#pending) }, gesture);
  }

  #select(page: number, box: Box): void {
    this.#selection = { page, box };
    if (page === this.#shown?.page) this.#context.refreshPanel();
    else this.#context.goToPage(page);
  }

  #selectJoined(index: number): void {
    const table = this.#context.getSummary()?.tables[index];
    if (!table) return;
    this.#list.value = String(index);
    this.#revealsSelection = true;
    this.#select(table.page, table.box);
  }

  /** From a page with no table, it goes to the nearest one in that direction. */
  #step(step: 1 | -1): void {
    const { tables = [] } = this.#context.getSummary() ?? {};
    const current = Number(this.#list.value);
    const countBefore = tables.filter(({ page }) => page < this.#context.work.view.page).length;
    const index = current >= 0 ? current + step : countBefore + Math.min(0, step);
    this.#selectJoined((index + tables.length) % tables.length);
  }
}
