// The Records tab: a template, and the records that it reads from the whole file.
import type { Template, TemplateName } from '../../../index.ts';
import { getErrorMessage } from '../../../model/errors.ts';
import type { Sheet } from '../analysis/analysis.ts';
import type { CheckedRecord } from '../analysis/records.ts';
import { chooseJsonFile, createButton, createEmptyState, download, find, html } from '../dom.ts';
import { getStem } from '../open-file.ts';
import type { LoadedPanel, Panel, PanelContext } from '../panels/panel.ts';
import { buildRecordsCommand, createSnippet } from '../snippets.ts';
import { formatPages } from '../warnings.ts';
import type { View } from '../work.ts';
import { Pointing } from './pointing.ts';
import { createRecordMarks, createRecordView } from './record-view.ts';
import { createTemplateView } from './template-view.ts';

export class RecordsPanel implements Panel {
  readonly #context: PanelContext;
  readonly #pointing: Pointing;
  readonly #list: HTMLSelectElement;
  #reading: { template: TemplateName | Template; records: Promise<CheckedRecord[]> } | undefined;
  #recordIndex = 0;

  constructor(context: PanelContext) {
    const { root, work } = context;
    this.#context = context;
    this.#pointing = new Pointing(context);
    this.#list = find(root, '#record-list');
    const choice = find<HTMLSelectElement>(root, '#template-name');
    choice.value = work.view.templateName;
    choice.onchange = () => {
      work.updateView({ templateName: choice.value as View['templateName'] });
      this.cancel();
      context.refreshPanel();
    };
  }

  cancel(): void {
    this.#pointing.setStep(undefined);
  }

  async load(sheet: Sheet): Promise<LoadedPanel> {
    const { root, file, work } = this.#context;
    const { templateName } = work.view;
    const template = templateName === 'custom' ? work.edits.template : templateName;
    this.#pointing.sheet = sheet;
    find(root, '#record-marks').replaceChildren();
    find(root, '#template-tools').hidden = templateName !== 'custom';
    if (this.#reading?.template !== template) {
      const isEmpty = typeof template === 'object' && Object.keys(template.fields).length === 0 && !template.columns;
      this.#reading = { template, records: isEmpty ? Promise.resolve([]) : file.analysis.readRecords(template) };
    }
    let failure: string | undefined;
    const records = await this.#reading.records.catch((error) => {
      failure = getErrorMessage(error);
      return [];
    });
    if (!records[this.#recordIndex]?.pages.includes(sheet.number)) {
      this.#recordIndex = Math.max(
        0,
        records.findLastIndex(({ pages }) => pages[0] <= sheet.number),
      );
    }
    return {
      key: templateName,
      build: () => this.#createContent(template, records.at(this.#recordIndex), sheet.number, failure),
      onShown: () => {
        this.#showList(records, sheet.number);
        find(root, '#record-marks').replaceChildren(...createRecordMarks(records, sheet.number, sheet.width));
      },
    };
  }

  #showList(records: readonly CheckedRecord[], page: number): void {
    const options = records.map(
      ({ pages }, index) => new Option(`Record ${index + 1} of ${records.length} · ${formatPages(pages)}`),
    );
    this.#list.replaceChildren(...options);
    this.#list.selectedIndex = this.#recordIndex;
    this.#list.hidden = records.length < 2;
    this.#list.onchange = () => {
      this.#recordIndex = this.#list.selectedIndex;
      const { pages } = records[this.#recordIndex];
      if (pages.includes(page)) this.#context.refreshPanel();
      else this.#context.goToPage(pages[0]);
    };
  }

  #createContent(
    template: TemplateName | Template,
    record: CheckedRecord | undefined,
    page: number,
    failure?: string,
  ): HTMLElement {
    const { file, saveFile } = this.#context;
    const downloads = (['csv', 'xlsx'] as const).map((format) =>
      createButton(`Download ${format.toUpperCase()}`, () =>
        saveFile(`-records.${format}`, file.analysis.exportLedger(file.path, template, format)),
      ),
    );
    const advice =
      'Press Add field, then click a label on the page and its value. Add columns takes a table’s headers.';
    const emptyState = createEmptyState(
      failure ? 'The records cannot be read' : 'Build a template by pointing',
      failure ?? advice,
    );
    return html('div', { class: 'records' }, [
      ...(record ? createRecordView(record, page, downloads, this.#context) : [emptyState]),
      ...(typeof template === 'object' ? [this.#createEditor(template, record !== undefined)] : []),
      ...(record
        ? [createSnippet('Command', 'Add files for a longer ledger', buildRecordsCommand(file, template))]
        : []),
    ]);
  }

  #createEditor(template: Template, isUsable: boolean): HTMLElement {
    const { file, work } = this.#context;
    const loadButton = createButton('Load template', () =>
      chooseJsonFile(async (json) => work.commit({ template: await file.analysis.parseTemplate(json) })),
    );
    const saveButton = createButton('Save template', () =>
      download(`${getStem(file)}.template.json`, new Blob([`${JSON.stringify(template, null, 2)}\n`])),
    );
    saveButton.disabled = !isUsable;
    return createTemplateView(template, [loadButton, saveButton], (next) => work.commit({ template: next }));
  }
}
