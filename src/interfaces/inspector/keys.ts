// The keyboard shortcuts of a workspace.
import { find } from './dom.ts';

export interface KeyActions {
  /** By a number of pages, which may be infinite. */
  turnPages(step: number): void;
  zoom(direction: 1 | -1 | 0): void;
  toggleLayer(index: number): void;
  focusSearch(): void;
  travelHistory(step: 1 | -1): void;
  cancel(): void;
}

const SCROLL_STEP_PX = 60;
/** Page Up and Page Down leave this ratio of the panel in view. */
const SCROLL_OVERLAP_RATIO = 0.1;

/** True if the keys act on the panel: the pointer is over it, or it has the focus and the pointer is not over the page. */
const isPanelActive = (root: HTMLElement): boolean =>
  root.querySelector('#data-side:hover') !== null ||
  (root.querySelector('#data-side:focus-within') !== null && root.querySelector('#scroller:hover') === null);

/** Scrolls the grid under the pointer while it has room, and then the panel. */
function scrollPanel(root: HTMLElement, distance: number): void {
  const grid = root.querySelector('.grid:hover') ?? root.querySelector('.grid:focus');
  const top = grid?.scrollTop;
  grid?.scrollBy(0, distance);
  if (grid?.scrollTop === top) find(root, '#panel').scrollBy(0, distance);
}

function findAction(
  { key, ctrlKey, metaKey, shiftKey }: KeyboardEvent,
  root: HTMLElement,
  actions: KeyActions,
): (() => void) | undefined {
  if (ctrlKey || metaKey) {
    const commands: Record<string, () => void> = {
      f: actions.focusSearch,
      z: () => actions.travelHistory(shiftKey ? 1 : -1),
      y: () => actions.travelHistory(1),
    };
    return commands[key.toLowerCase()];
  }
  if (/^[1-9]$/.test(key)) return () => actions.toggleLayer(Number(key) - 1);
  const inPanel = isPanelActive(root);
  const { clientHeight, scrollHeight } = find(root, '#panel');
  const scroll = (distance: number) => () =>
    inPanel ? scrollPanel(root, distance) : find(root, '#scroller').scrollBy(0, distance);
  const turn = (step: number) => () => actions.turnPages(step);
  const screenful = (1 - SCROLL_OVERLAP_RATIO) * clientHeight;
  const shortcuts: Record<string, () => void> = {
    ArrowLeft: turn(-1),
    ArrowRight: turn(1),
    ArrowUp: scroll(-SCROLL_STEP_PX),
    ArrowDown: scroll(SCROLL_STEP_PX),
    PageUp: inPanel ? scroll(-screenful) : turn(-1),
    PageDown: inPanel ? scroll(screenful) : turn(1),
    Home: inPanel ? scroll(-scrollHeight) : turn(-Infinity),
    End: inPanel ? scroll(scrollHeight) : turn(Infinity),
    Escape: actions.cancel,
    '/': actions.focusSearch,
    '+': () => actions.zoom(1),
    '=': () => actions.zoom(1),
    '-': () => actions.zoom(-1),
    '0': () => actions.zoom(0),
  };
  return shortcuts[key];
}

export function handleKey(event: KeyboardEvent, root: HTMLElement, actions: KeyActions): void {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if (altKey || document.querySelector('dialog[open], :popover-open')) return;
  if (target instanceof HTMLElement && target.matches('input, select')) {
    const isCommand = (ctrlKey || metaKey) && (key === 'f' || !target.matches('#query, #page-number'));
    if (key === 'Escape') target.blur();
    else if (!isCommand) return;
    // Undo restores the value of a setting, which is not done while it has the focus.
    else if (/^[zy]$/i.test(key)) target.blur();
  }
  const action = findAction(event, root, actions);
  if (action) event.preventDefault();
  action?.();
}
