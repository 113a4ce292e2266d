import type { Remote } from 'comlink';
import type { Layer } from '../../../index.ts';
import type { Analysis } from '../analysis/analysis.ts';
import { createButton, find } from '../dom.ts';
import { latest } from '../latest.ts';
import type { Work } from '../work.ts';
import type { PageView } from './page-view.ts';
import { drawLayer } from './shapes.ts';

/** Each switch, with what it says of itself and the layers that it draws. */
const SWITCHES = {
  Chars: ['Every visible character', ['chars']],
  Words: ['Words', ['words']],
  Blocks: ['Blocks, numbered in reading order', ['blocks']],
  Rules: ['Drawn lines', ['rules']],
  Tables: ['Table grids', ['cells', 'tables']],
  Hidden: ['Text that a reader cannot see, and why', ['hidden']],
} satisfies Record<string, [string, Layer[]]>;
type Switch = keyof typeof SWITCHES;
const NAMES = Object.keys(SWITCHES) as Switch[];

/** While a tab is open, these switches change: block outlines would crowd the marks of tables and records. */
const TAB_STATES: Record<string, [Switch, boolean]> = {
  tables: ['Blocks', false],
  records: ['Blocks', false],
  hidden: ['Hidden', true],
};

/** The switches over the page, and the shapes that they draw on it. */
export class Layers {
  readonly refresh = latest(() => this.#draw());
  readonly #root: HTMLElement;
  readonly #analysis: Remote<Analysis>;
  readonly #work: Work;
  readonly #view: PageView;
  readonly #buttons = NAMES.map((name, index) => createButton(name, () => this.toggle(index)));
  #page = 0;
  #restoreSwitch: (() => void) | undefined;

  constructor(root: HTMLElement, analysis: Remote<Analysis>, work: Work, view: PageView) {
    this.#view = view;
    this.#work = work;
    this.#root = root;
    this.#analysis = analysis;
    for (const [index, element] of this.#buttons.entries()) {
      const name = NAMES[index];
      Object.assign(element, { value: name, title: `${SWITCHES[name][0]} (${index + 1})` });
      element.ariaPressed = String(name === 'Blocks');
    }
    find(root, '#layer-switches').append(...this.#buttons);
  }

  toggle(index: number): void {
    const element = this.#buttons.at(index);
    if (element) element.ariaPressed = String(element.ariaPressed !== 'true');
    this.refresh();
  }

  adaptToTab(tab: string): void {
    this.#restoreSwitch?.();
    this.#restoreSwitch = undefined;
    if (Object.hasOwn(TAB_STATES, tab)) {
      const [name, isOn] = TAB_STATES[tab];
      const element = this.#buttons[NAMES.indexOf(name)];
      const { ariaPressed } = element;
      this.#restoreSwitch = () => Object.assign(element, { ariaPressed });
      element.ariaPressed = String(isOn);
    }
    this.refresh();
  }

  turnTo(page: number): void {
    this.#page = page;
    find(this.#root, '#layers').replaceChildren();
    this.refresh();
  }

  async #draw(): Promise<void> {
    const page = this.#page;
    if (!page) return;
    const layers = NAMES.filter((_, index) => this.#buttons[index].ariaPressed === 'true').flatMap(
      (name): Layer[] => SWITCHES[name][1],
    );
    const shapes = await this.#analysis.findShapes(page, layers, this.#work.edits.corrections);
    if (page !== this.#page) return;
    find(this.#root, '#layers').replaceChildren(
      ...layers.map((layer, index) => drawLayer(layer, shapes[index], this.#view.width)),
    );
  }
}
