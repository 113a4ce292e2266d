// What a user has made for one file, with its undo history. It is in session storage, so it ends with the tab.
import type { TableCorrection, Template } from '../../index.ts';

export interface Edits {
  corrections: TableCorrection[];
  template: Template;
}

/** What is on show. It is not part of the history. */
export interface View {
  page: number;
  tab: string;
  templateName: 'invoice' | 'statement' | 'custom';
}

interface State {
  history: Edits[];
  /** The index of the current entry of `history`. */
  index: number;
  view: View;
}

const MAX_HISTORY_LENGTH = 100;

function loadState(key: string): State {
  const initial: State = {
    history: [{ corrections: [], template: { fields: {} } }],
    index: 0,
    view: { page: 1, tab: 'markdown', templateName: 'invoice' },
  };
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? 'null') ?? initial;
  } catch {
    // The browser denies storage to this site.
    return initial;
  }
}

export class Work {
  /** Called after every change to `edits`, with those before it. */
  onChange: (previous: Edits) => void = () => {};
  readonly #key: string;
  readonly #state: State;
  #gesture: unknown;

  constructor(fileId: string) {
    this.#key = `pdfquarry-work:${fileId}`;
    this.#state = loadState(this.#key);
  }

  get edits(): Edits {
    return this.#state.history[this.#state.index];
  }

  get view(): View {
    return this.#state.view;
  }

  /** `step` is -1 for undo and 1 for redo. */
  canTravel(step: number): boolean {
    return this.#state.history[this.#state.index + step] !== undefined;
  }

  travel(step: number): void {
    if (!this.canTravel(step)) return;
    const previous = this.edits;
    this.#state.index += step;
    this.#gesture = undefined;
    this.#save();
    this.onChange(previous);
  }

  /** Consecutive changes with one `gesture`, such as a drag, are one step of the history. */
  commit(changes: Partial<Edits>, gesture?: unknown): void {
    const previous = this.edits;
    const next = { ...previous, ...changes };
    if (JSON.stringify(next) === JSON.stringify(previous)) return;
    const state = this.#state;
    const keptCount = gesture !== undefined && gesture === this.#gesture ? state.index : state.index + 1;
    state.history = [...state.history.slice(0, keptCount), next].slice(-MAX_HISTORY_LENGTH);
    state.index = state.history.length - 1;
    this.#gesture = gesture;
    this.#save();
    this.onChange(previous);
  }

  updateView(changes: Partial<View>): void {
    Object.assign(this.#state.view, changes);
    this.#save();
  }

  #save(): void {
    try {
      sessionStorage.setItem(this.#key, JSON.stringify(this.#state));
    } catch {
      // Storage is denied or full. The work goes on in memory, and only a reload loses it.
    }
  }
}
