// One open file on show: it builds the parts, and keeps them on the same page and the same corrections.
import { proxy } from 'comlink';
import type { Warning } from '../../index.ts';
import { getErrorMessage } from '../../model/errors.ts';
import type { DocumentFormat, DocumentSummary, Sheet } from './analysis/analysis.ts';
import { createButton, download, find, formatCount, html } from './dom.ts';
import { hideFailure } from './failure.ts';
import { handleKey } from './keys.ts';
import { latest } from './latest.ts';
import { getStem, type OpenFile } from './open-file.ts';
import { Layers } from './page/layers.ts';
import { Links } from './page/links.ts';
import { PageView } from './page/page-view.ts';
import { createPointerNote } from './page/pointer-note.ts';
import { DataSide } from './panels/data-side.ts';
import { DiagnosticsPanel } from './panels/diagnostics.ts';
import { createFieldsPanel } from './panels/fields.ts';
import { createHiddenPanel } from './panels/hidden.ts';
import { createJsonPanel } from './panels/json.ts';
import { createMarkdownPanel } from './panels/markdown.ts';
import type { PanelContext } from './panels/panel.ts';
import { RecordsPanel } from './records/panel.ts';
import { Search } from './search.ts';
import { TablesPanel } from './tables/panel.ts';
import { createWarningItem, formatPages, groupWarnings, hideDownloadNotice, showDownloadNotice } from './warnings.ts';
import { Work } from './work.ts';

/** The document is read again once its corrections have not changed for this long. */
const REREAD_DELAY_MS = 200;

export class Workspace {
  readonly #root: HTMLElement;
  readonly #file: OpenFile;
  readonly #work: Work;
  readonly #view: PageView;
  readonly #layers: Layers;
  readonly #data: DataSide;
  readonly #diagnostics: DiagnosticsPanel;
  readonly #search: Search;
  readonly #links: Links;
  readonly #turn = latest((isStale) => this.#showPage(isStale));
  readonly #render = latest(() => this.#paintPage());
  #shown: { sheet: Sheet; renderWarnings: Warning[]; paintedScale?: number } | undefined;
  #summary: DocumentSummary | undefined;
  #hasStartedReading = false;
  #rereadTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(file: OpenFile) {
    const template = find<HTMLTemplateElement>(document, '#workspace-template');
    const root = document.body.appendChild(document.importNode(find(template.content, 'main'), true));
    const work = new Work(`${file.byteCount}:${file.name}`);
    this.#root = root;
    this.#file = file;
    this.#work = work;
    this.#view = new PageView(root);
    this.#view.addScaleListener(this.#render);
    this.#links = new Links(root);
    this.#layers = new Layers(root, file.analysis, work, this.#view);
    this.#search = new Search(root, file.analysis, (page) => this.#goToPage(page));
    const context: PanelContext = {
      root,
      file,
      work,
      links: this.#links,
      view: this.#view,
      getSummary: () => this.#summary,
      goToPage: (page) => this.#goToPage(page),
      refreshPanel: () => this.#data.refresh(),
      saveFile: (suffix, content) => this.#saveFile(suffix, content),
    };
    this.#diagnostics = new DiagnosticsPanel(context);
    const panels = {
      markdown: createMarkdownPanel(context),
      tables: new TablesPanel(context),
      fields: createFieldsPanel(context),
      records: new RecordsPanel(context),
      hidden: createHiddenPanel(context),
      diagnostics: this.#diagnostics,
      json: createJsonPanel(context),
    };
    this.#data = new DataSide(context, panels, (tab) => this.#layers.adaptToTab(tab));
    find(root, '#file-name').textContent = file.name;
    this.#connectNavigation();
    this.#connectPointer();
    this.#connectHistory();
    this.#connectDownloads();
    this.#goToPage(work.view.page);
  }

  close(): void {
    clearTimeout(this.#rereadTimer);
    hideDownloadNotice();
    this.#file.terminate();
    this.#view.close();
    this.#root.remove();
  }

  handleKey(event: KeyboardEvent): void {
    handleKey(event, this.#root, {
      turnPages: (step) => this.#goToPage(this.#work.view.page + step),
      zoom: (direction) => this.#view.zoom(direction),
      toggleLayer: (index) => this.#layers.toggle(index),
      focusSearch: () => this.#search.focus(),
      travelHistory: (step) => this.#work.travel(step),
      cancel: () => {
        this.#search.clear();
        this.#data.cancel();
        hideDownloadNotice();
      },
    });
  }

  #connectNavigation(): void {
    const { view } = this.#work;
    const input = find<HTMLInputElement>(this.#root, '#page-number');
    input.onchange = () => this.#goToPage(Number.parseInt(input.value, 10) || view.page);
    input.onfocus = () => input.select();
    find(this.#root, '#page-count').textContent = `of ${this.#file.pageCount}`;
    find(this.#root, '#previous-page').onclick = () => this.#goToPage(view.page - 1);
    find(this.#root, '#next-page').onclick = () => this.#goToPage(view.page + 1);
  }

  #connectPointer(): void {
    const note = find(this.#root, '#pointer');
    this.#view.overlay.onpointermove = (event) => {
      const point = this.#view.pointAt(event);
      note.textContent = createPointerNote(point, this.#shown?.sheet);
      this.#links.pointAt(event.buttons ? undefined : point);
    };
    this.#view.overlay.onpointerleave = () => {
      note.textContent = '';
      this.#links.pointAt(undefined);
    };
  }

  #connectHistory(): void {
    const work = this.#work;
    const buttons = [-1, 1].map((step) => {
      const button = find<HTMLButtonElement>(this.#root, step < 0 ? '#undo' : '#redo');
      button.onclick = () => work.travel(step);
      return { button, step };
    });
    const updateButtons = (): void => {
      for (const { button, step } of buttons) button.disabled = !work.canTravel(step);
    };
    updateButtons();
    work.onChange = (previous) => {
      updateButtons();
      this.#data.refresh();
      if (previous.corrections === work.edits.corrections) return;
      this.#layers.refresh();
      find(this.#root, '#progress-text').textContent = 'Applying the corrections…';
      clearTimeout(this.#rereadTimer);
      this.#rereadTimer = setTimeout(() => this.#readDocument(), REREAD_DELAY_MS);
    };
  }

  #connectDownloads(): void {
    const menu = find(this.#root, '#downloads');
    for (const item of menu.querySelectorAll('button')) {
      item.onclick = () => {
        menu.hidePopover();
        const format = item.value as DocumentFormat;
        return this.#saveFile(`.${format}`, this.#file.analysis.exportDocument(format, this.#work.edits.corrections));
      };
    }
  }

  async #saveFile(suffix: string, content: Promise<Blob>): Promise<void> {
    const name = getStem(this.#file) + suffix;
    download(name, await content);
    showDownloadNotice(name, (await this.#file.analysis.readSummary(this.#work.edits.corrections)).warnings);
  }

  /** The page on show follows as fast as the worker can. */
  #goToPage(requested: number): void {
    const { pageCount } = this.#file;
    const page = Math.min(pageCount, Math.max(1, requested));
    this.#work.updateView({ page });
    find<HTMLInputElement>(this.#root, '#page-number').value = String(page);
    find<HTMLButtonElement>(this.#root, '#previous-page').disabled = page === 1;
    find<HTMLButtonElement>(this.#root, '#next-page').disabled = page === pageCount;
    this.#turn();
  }

  async #showPage(isStale: () => boolean): Promise<void> {
    const number = this.#work.view.page;
    if (number === this.#shown?.sheet.number) return;
    const sheet = await this.#file.analysis.readSheet(number);
    if (isStale()) return;
    this.#shown = { sheet, renderWarnings: [] };
    hideFailure();
    this.#links.clear();
    this.#view.turnTo(sheet);
    this.#showWarnings();
    this.#data.setCount('hidden', sheet.hidden.length);
    this.#data.turnTo(sheet);
    this.#layers.turnTo(number);
    this.#search.turnTo(number);
  }

  async #paintPage(): Promise<void> {
    const [shown, scale] = [this.#shown, this.#view.renderScale];
    if (!shown || shown.paintedScale === scale) return;
    shown.paintedScale = scale;
    try {
      const { bitmap, warnings } = await this.#file.analysis.renderPage(shown.sheet.number, scale);
      if (shown !== this.#shown) return bitmap.close();
      shown.renderWarnings = warnings;
      this.#view.paint(bitmap);
      this.#showWarnings();
    } catch (error) {
      if (shown === this.#shown) this.#view.showFailure(getErrorMessage(error), shown.sheet.words);
    } finally {
      // Only now, so that the first page does not wait for the rest.
      if (!this.#hasStartedReading) void this.#readDocument();
    }
  }

  /** The warnings of the page on show and of the whole file, and a line for those of the other pages. */
  #showWarnings(): void {
    if (!this.#shown) return;
    const { sheet, renderWarnings } = this.#shown;
    const all = this.#summary?.warnings ?? [];
    const own = [
      ...sheet.warnings,
      ...renderWarnings,
      ...all.filter(({ page }) => page === null || page === sheet.number),
    ];
    const items = groupWarnings(own).map(createWarningItem);
    const others = all.filter(({ page }) => page !== null && page !== sheet.number);
    if (others.length > 0) {
      const pages = formatPages([...new Set(others.map(({ page }) => page as number))]);
      const codes = [...new Set(others.map(({ code }) => code))].join(', ');
      const listButton = createButton('Show all', () => this.#data.openTab('diagnostics'));
      items.push(
        html('li', { class: 'others' }, [html('span', {}, [html('b', {}, codes), `on ${pages}`]), listButton]),
      );
    }
    find(this.#root, '#warnings').replaceChildren(...items);
  }

  async #readDocument(): Promise<void> {
    const { analysis, pageCount } = this.#file;
    const [bar, text] = [find<HTMLProgressElement>(this.#root, '#progress'), find(this.#root, '#progress-text')];
    const onProgress = (pagesRead: number): void => {
      if (bar.hidden) return;
      bar.value = pagesRead / pageCount;
      text.textContent = `Reading page ${pagesRead} of ${pageCount}`;
    };
    if (!this.#hasStartedReading) void analysis.setProgressListener(proxy(onProgress));
    this.#hasStartedReading = true;
    const { corrections } = this.#work.edits;
    try {
      const summary = await analysis.readSummary(corrections);
      if (corrections !== this.#work.edits.corrections) return;
      this.#summary = summary;
    } catch (error) {
      text.textContent = 'The document could not be read';
      throw error;
    } finally {
      bar.hidden = true;
    }
    text.textContent = `Read ${formatCount(pageCount, 'page')} in this browser`;
    this.#data.setCount('tables', this.#summary.tables.length);
    this.#data.setCount('diagnostics', this.#diagnostics.listEntries().length);
    // Page headers, heading levels and joined tables are now known from the other pages.
    this.#showWarnings();
    this.#data.refresh();
    this.#layers.refresh();
  }
}
