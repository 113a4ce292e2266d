// The warnings and diagnostics of the whole document.
import type { Box } from '../../../index.ts';
import type { Sheet } from '../analysis/analysis.ts';
import { createEmptyState, createRect, createSection, find, html } from '../dom.ts';
import { formatPages, formatWarning, groupWarnings } from '../warnings.ts';
import type { LoadedPanel, Panel, PanelContext } from './panel.ts';

interface Entry {
  code: string;
  message: string;
  pages: number[];
  /** A warning has none. */
  box?: Box;
}

export class DiagnosticsPanel implements Panel {
  readonly #context: PanelContext;
  #page = 1;
  /** An index into the entries, or -1. */
  #current = -1;

  constructor(context: PanelContext) {
    this.#context = context;
    find(context.root, '#previous-diagnostic').onclick = () => this.#step(-1);
    find(context.root, '#next-diagnostic').onclick = () => this.#step(1);
  }

  /** The warnings, and then the diagnostics. */
  listEntries(): Entry[] {
    const { warnings = [], diagnostics = [] } = this.#context.getSummary() ?? {};
    return [
      ...groupWarnings(warnings).map((group) => ({ ...group, message: formatWarning(group) })),
      ...diagnostics.map(({ page, ...diagnostic }) => ({ ...diagnostic, pages: [page] })),
    ];
  }

  load({ number }: Sheet): LoadedPanel {
    const { root } = this.#context;
    const entries = this.listEntries();
    this.#page = number;
    const pages = entries[this.#current]?.pages;
    if (!pages || (pages.length > 0 && !pages.includes(this.#context.work.view.page))) this.#current = -1;
    const box = entries[this.#current]?.box;
    return {
      build: () => this.#createLists(entries),
      getText:
        entries.length > 0
          ? () => entries.map((it) => `${formatPages(it.pages)}: ${it.code}: ${it.message}`).join('\n')
          : undefined,
      onShown: () => {
        const position = this.#current < 0 ? '' : `${this.#current + 1} of `;
        find(root, '#diagnostic-position').textContent = `${position}${entries.length} in this document`;
        find(root, '#diagnostic-marks').replaceChildren(...(box ? [createRect(box)] : []));
        for (const mark of root.querySelectorAll('#diagnostic-marks rect, .entries [aria-current=true]')) {
          mark.scrollIntoView({ block: 'nearest', inline: 'nearest' });
        }
      },
    };
  }

  #createLists(entries: readonly Entry[]): HTMLElement {
    if (!this.#context.getSummary())
      return createEmptyState('The document has not been read', 'The list comes with its last page.');
    if (entries.length === 0)
      return createEmptyState('Nothing to report', 'Every page was read, and nothing looks doubtful.');
    const items = entries.map(({ code, message, pages, box }, index) => {
      const children = [
        html('b', {}, code),
        html('i', {}, formatPages(pages)),
        html('span', { class: 'message' }, message),
      ];
      const item = html('button', { type: 'button', 'aria-current': String(index === this.#current) }, children);
      item.onclick = () => this.#select(index);
      return box && pages[0] === this.#page ? this.#context.links.add(item, box) : item;
    });
    const createList = (title: string, remark: string, hasBox: boolean): HTMLElement[] => {
      const listed = items.filter((_, index) => (entries[index].box !== undefined) === hasBox);
      return listed.length > 0 ? [createSection(title, remark, [], html('div', { class: 'entries' }, listed))] : [];
    };
    return html('div', {}, [
      ...createList('Warnings', 'Something could not be read', false),
      ...createList('Diagnostics', 'What was read may be wrong', true),
    ]);
  }

  /** With no current entry, it starts from the page on show. */
  #step(step: 1 | -1): void {
    const entries = this.listEntries();
    if (entries.length === 0) return;
    const isAhead = ({ pages }: Entry): boolean =>
      pages.length === 0 || pages.some((page) => step * (page - this.#page) >= 0);
    const nearest = step > 0 ? Math.max(0, entries.findIndex(isAhead)) : entries.findLastIndex(isAhead);
    this.#select(((this.#current < 0 ? nearest : this.#current + step) + entries.length) % entries.length);
  }

  #select(index: number): void {
    const { pages } = this.listEntries()[index];
    this.#current = index;
    if (pages.length > 0 && !pages.includes(this.#page)) this.#context.goToPage(pages[0]);
    else this.#context.refreshPanel();
  }
}
