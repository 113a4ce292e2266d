// The tabs beside the page.
import { getErrorMessage } from '../../../model/errors.ts';
import type { Sheet } from '../analysis/analysis.ts';
import { copyText, createEmptyState, find } from '../dom.ts';
import { latest } from '../latest.ts';
import type { LoadedPanel, Panel, PanelContext } from './panel.ts';

/** A grid's scroll position counts from its first row on this page, since the rows of other pages come and go. */
const getAnchorTop = (grid: Element): number => grid.querySelector<HTMLElement>('.anchor')?.offsetTop ?? 0;

export class DataSide {
  readonly refresh = latest((isStale) => this.#showPanel(isStale));
  readonly #context: PanelContext;
  readonly #panels: Record<string, Panel>;
  readonly #onTab: (name: string) => void;
  #sheet: Sheet | undefined;
  #shownKey = '';

  /** `panels` has an entry for the `value` of each tab. */
  constructor(context: PanelContext, panels: Record<string, Panel>, onTab: (name: string) => void) {
    this.#onTab = onTab;
    this.#context = context;
    this.#panels = panels;
    for (const tab of context.root.querySelectorAll<HTMLButtonElement>('[role=tab]')) {
      tab.onclick = () => this.openTab(tab.value);
    }
    this.openTab(context.work.view.tab);
  }

  openTab(name: string): void {
    const { root, work } = this.#context;
    this.cancel();
    work.updateView({ tab: name });
    for (const tab of root.querySelectorAll<HTMLButtonElement>('[role=tab]'))
      tab.ariaSelected = String(tab.value === name);
    for (const part of root.querySelectorAll('[data-tab]')) {
      part.toggleAttribute('hidden', part.getAttribute('data-tab') !== name);
    }
    root.dataset.currentTab = name;
    this.#onTab(name);
    this.refresh();
  }

  cancel(): void {
    this.#panels[this.#context.work.view.tab].cancel?.();
  }

  turnTo(sheet: Sheet): void {
    this.#sheet = sheet;
    this.refresh();
  }

  /** Shows `count` on a tab, unless it is 0. */
  setCount(name: string, count: number): void {
    find(this.#context.root, `[role=tab][value=${name}] .count`).textContent = count > 0 ? String(count) : '';
  }

  async #showPanel(isStale: () => boolean): Promise<void> {
    const { root, work, links } = this.#context;
    const [sheet, { tab }] = [this.#sheet, work.view];
    if (!sheet) return;
    const content = find(root, '#content');
    const location = `${sheet.number} ${tab}`;
    content.ariaBusy = String(!this.#shownKey.startsWith(location));
    let loaded: LoadedPanel;
    try {
      loaded = await this.#panels[tab].load(sheet);
    } catch (error) {
      loaded = { build: () => createEmptyState('This cannot be read', getErrorMessage(error)) };
    }
    // While a line is dragged, every answer is a little stale, and is still worth showing.
    if (isStale() && (sheet !== this.#sheet || tab !== work.view.tab)) return;
    const key = `${location} ${loaded.key}`;
    const offsets = Array.from(key === this.#shownKey ? content.querySelectorAll('.grid') : [], (grid) => [
      grid.scrollLeft,
      grid.scrollTop - getAnchorTop(grid),
    ]);
    links.clear();
    content.replaceChildren(loaded.build());
    content.ariaBusy = 'false';
    for (const [index, grid] of content.querySelectorAll('.grid').entries()) {
      const [left, top] = offsets[index] ?? [0, -(grid.querySelector('thead')?.offsetHeight ?? 0)];
      grid.scrollTo(left, top + getAnchorTop(grid));
    }
    if (key !== this.#shownKey) find(root, '#panel').scrollTop = 0;
    this.#shownKey = key;
    const copyButton = find(root, '#copy-panel');
    copyButton.hidden = !loaded.getText;
    copyButton.onclick = () => copyText(loaded.getText?.() ?? '', copyButton);
    loaded.onShown?.();
  }
}
