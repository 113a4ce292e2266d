import { type Box, containsPoint, getArea, growBox, type Point } from '../../../model/box.ts';
import { createRect, find } from '../dom.ts';

/** So that the pointer does not fall between two words. */
const MAX_DISTANCE_PT = 1.5;

/** Ties the elements of a panel to boxes on the page: pointing at either lights both. */
export class Links {
  readonly #highlight: Element;
  readonly #boxes = new Map<Element, Box[]>();
  #lit: Element | undefined;

  constructor(root: HTMLElement) {
    this.#highlight = find(root, '#highlight');
    const content = find(root, '#content');
    content.onpointerleave = () => this.#light(undefined);
    content.onpointerover = ({ target }) => {
      let element = target as Element | null;
      while (element && !this.#boxes.has(element)) element = element.parentElement;
      this.#light(element ?? undefined);
      this.#highlight.firstElementChild?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    };
  }

  add<E extends Element>(element: E, ...boxes: Box[]): E {
    this.#boxes.set(element, boxes);
    return element;
  }

  clear(): void {
    this.#light(undefined);
    this.#boxes.clear();
  }

  /** Lights the smallest thing on show at a point of the page. */
  pointAt(point: Point | undefined): void {
    let [best, leastArea]: [Element | undefined, number] = [undefined, Infinity];
    for (const [element, boxes] of this.#boxes) {
      const box = point && boxes.find((box) => containsPoint(growBox(box, MAX_DISTANCE_PT), point.x, point.y));
      if (box && getArea(box) < leastArea && element.checkVisibility()) [best, leastArea] = [element, getArea(box)];
    }
    this.#light(best);
    best?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  #light(element: Element | undefined): void {
    if (element === this.#lit) return;
    this.#lit?.classList.remove('lit');
    this.#lit = element;
    element?.classList.add('lit');
    const boxes = (element && this.#boxes.get(element)) ?? [];
    this.#highlight.replaceChildren(...boxes.map((box) => createRect(box)));
  }
}
