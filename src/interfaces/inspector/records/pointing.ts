// Adds a field or a column to the template, by clicks on the page.
import type { ColumnTemplate, PlacedText, Point } from '../../../index.ts';
import type { Sheet } from '../analysis/analysis.ts';
import { createRect, find } from '../dom.ts';
import type { PanelContext } from '../panels/panel.ts';
import { findLabel, findTextIn, findValue, listPhrasesBelow } from './phrases.ts';
import { addColumn, buildName, updateItem } from './template-edits.ts';

type Step = { kind: 'label' } | { kind: 'header' } | { kind: 'value'; label: PlacedText | undefined };

const PROMPTS = {
  label: 'Click the field’s label on the page, or drag around it.',
  header: 'Click each column’s header on the page, or drag around it.',
  value: 'Now click its value, or drag around it.',
};

const trimLabel = ({ text }: PlacedText): string => text.replace(/[\s:：]+$/, '');

export class Pointing {
  /** The page on show. */
  sheet: Sheet | undefined;
  readonly #context: PanelContext;
  #step: Step | undefined;

  constructor(context: PanelContext) {
    const { root, view } = context;
    this.#context = context;
    const toggle = (kind: 'label' | 'header') => () => this.setStep(this.#isAdding(kind) ? undefined : { kind });
    find(root, '#add-field').onclick = toggle('label');
    find(root, '#add-column').onclick = toggle('header');
    find(root, '#skip-label').onclick = () => this.setStep({ kind: 'value', label: undefined });
    view.overlay.addEventListener(
      'pointermove',
      (event) => this.#step && this.#drawMarks(this.#findText(view.pointAt(event))),
    );
    view.overlay.addEventListener('pointerdown', (event) => {
      if (!this.#step || event.button !== 0) return;
      const start = view.pointAt(event);
      view.trackBox(event, (box) => this.#pick(box ? findTextIn(this.sheet?.words ?? [], box) : this.#findText(start)));
    });
  }

  /** Undefined ends pointing. */
  setStep(step: Step | undefined, prompt = step ? PROMPTS[step.kind] : ''): void {
    const { root, view } = this.#context;
    this.#step = step;
    view.overlay.classList.toggle('pointing', step !== undefined);
    find(root, '#add-field').ariaPressed = String(this.#isAdding('label'));
    find(root, '#add-column').ariaPressed = String(this.#isAdding('header'));
    find(root, '#skip-label').hidden = step?.kind !== 'label';
    find(root, '#pointing-prompt').textContent = prompt;
    this.#drawMarks(undefined);
  }

  #isAdding(kind: 'label' | 'header'): boolean {
    return this.#step !== undefined && (this.#step.kind === 'header') === (kind === 'header');
  }

  get #label(): PlacedText | undefined {
    return this.#step?.kind === 'value' ? this.#step.label : undefined;
  }

  #findText(point: Point): PlacedText | undefined {
    const words = this.sheet?.words ?? [];
    return this.#step?.kind === 'value' ? findValue(words, point, this.#label) : findLabel(words, point);
  }

  #drawMarks(hovered: PlacedText | undefined): void {
    const boxes = [this.#label, hovered].flatMap((box) => (box ? createRect(box) : []));
    find(this.#context.root, '#pointing-marks').replaceChildren(...boxes);
  }

  async #pick(text: PlacedText | undefined): Promise<void> {
    const [step, sheet] = [this.#step, this.sheet];
    if (!text || !step || !sheet) return;
    if (step.kind !== 'value' && !/[\p{L}\d#%$]/u.test(text.text))
      return this.setStep(step, 'A label needs a letter or a digit. Try another.');
    if (step.kind === 'label') return this.setStep({ kind: 'value', label: text });
    const { file, work } = this.#context;
    if (step.kind === 'header') {
      const sample = listPhrasesBelow(sheet.words, text).find((phrase) => /\d/.test(phrase.text));
      const field = sample && (await file.analysis.inferField(sheet.number, null, sample));
      return work.commit({
        template: addColumn(work.edits.template, trimLabel(text), field?.type as ColumnTemplate['type']),
      });
    }
    const label = step.label ? trimLabel(step.label) : null;
    const field = await file.analysis.inferField(sheet.number, label, text);
    if (!field) return this.setStep(step, 'That text cannot be read as a value. Try another.');
    const { template } = work.edits;
    work.commit({ template: updateItem(template, 'fields', buildName(label ?? '', template.fields), field) });
    this.setStep(
      undefined,
      label && field.region ? `“${label}” does not lead to that value, so the field is read by its position.` : '',
    );
  }
}
