// The outlines of a page's tables, and the sides and column lines of the selected one, which can be dragged.
import {
  type Box,
  containsPoint,
  createBoxBetween,
  getCentreX,
  getCentreY,
  getHeight,
  getWidth,
  growBox,
  type Point,
  roundPoints,
} from '../../../model/box.ts';
import { createRect, find, svg } from '../dom.ts';
import type { PageView } from '../page/page-view.ts';

export interface Placement {
  /** Of every table on the page. */
  boxes: Box[];
  /** An index into `boxes`, or -1. */
  selected: number;
  columns: number[];
  showsColumns: boolean;
  isSideways: boolean;
  /** A drag draws a new area. Otherwise one that takes hold of no line does nothing. */
  isDrawing: boolean;
}

export interface GuidesListener {
  onSelect(index: number): void;
  onDraw(area: Box): void;
  /** The changes of one drag have the same `gesture`. */
  onResize(area: Box, gesture: unknown): void;
  onColumns(columns: number[], gesture?: unknown): void;
}

const MIN_AREA_PX = 8;
const KNOB_RADIUS_PX = 4;
const REMOVE_RADIUS_PX = 7;
/** A double-click this close to a column line adds no second one. */
const MIN_LINE_DISTANCE_PX = 3;

export class Guides {
  readonly #view: PageView;
  readonly #listener: GuidesListener;
  readonly #group: Element;
  #placement: Placement | undefined;
  /** What the grip under the pointer does with its position. Set when the grip is pressed, for the drag that follows. */
  #onGripMove: ((point: Point) => void) | undefined;

  constructor(view: PageView, listener: GuidesListener) {
    this.#view = view;
    this.#listener = listener;
    this.#group = find(view.overlay, '#guides');
    view.overlay.addEventListener('pointerdown', (event) => {
      const onMove = this.#onGripMove;
      this.#onGripMove = undefined;
      if (!this.#isActive || event.button !== 0) return;
      if (onMove) view.trackDrag(event, onMove);
      else if (this.#placement?.isDrawing) this.#drawArea(event);
      else this.#selectAt(view.pointAt(event));
    });
    view.overlay.addEventListener('dblclick', (event) => this.#isActive && this.#addColumn(view.pointAt(event)));
    view.addScaleListener(() => this.draw(this.#placement));
  }

  get #isActive(): boolean {
    return !this.#group.hasAttribute('hidden');
  }

  draw(placement: Placement | undefined): void {
    this.#placement = placement;
    this.#view.overlay.classList.toggle('drawing', placement?.isDrawing === true);
    const { boxes = [], selected = -1 } = placement ?? {};
    const outlines = boxes.map((box, index) => createRect(box, index === selected ? 'area' : 'other'));
    const box = boxes[selected];
    if (!placement || !box || placement.isDrawing) {
      this.#group.replaceChildren(...outlines);
      return;
    }
    const lines = placement.showsColumns
      ? placement.columns.flatMap((_, index) => this.#createColumn(placement, index))
      : [];
    this.#group.replaceChildren(...outlines, ...this.#createSides(box), ...lines);
  }

  #selectAt({ x, y }: Point): void {
    const { boxes = [], selected } = this.#placement ?? {};
    const index = boxes.findIndex((box) => containsPoint(box, x, y));
    if (index >= 0 && index !== selected) this.#listener.onSelect(index);
  }

  #isLargeEnough(area: Box): boolean {
    return Math.min(getWidth(area), getHeight(area)) * this.#view.scale >= MIN_AREA_PX;
  }

  #drawArea(event: PointerEvent): void {
    this.#view.trackBox(event, (area) => area && this.#isLargeEnough(area) && this.#listener.onDraw(area));
  }

  #addColumn(point: Point): void {
    if (!this.#placement) return;
    const { boxes, selected, columns, isSideways } = this.#placement;
    const maxDistance = MIN_LINE_DISTANCE_PX / this.#view.scale;
    const position = isSideways ? point.y : point.x;
    if (!boxes[selected] || !containsPoint(growBox(boxes[selected], -maxDistance), point.x, point.y)) return;
    if (columns.every((other) => Math.abs(other - position) > maxDistance)) this.#changeColumns([...columns, position]);
  }

  #changeColumns(columns: number[], gesture?: unknown): void {
    this.draw(
      this.#placement && { ...this.#placement, columns: columns.toSorted((a, b) => a - b), showsColumns: true },
    );
    this.#listener.onColumns(columns, gesture);
  }

  #createSides(box: Box): Element[] {
    return (['x0', 'top', 'x1', 'bottom'] as const).flatMap((side) => {
      const isHorizontal = side === 'top' || side === 'bottom';
      const at = box[side];
      const edge = isHorizontal ? { ...box, top: at, bottom: at } : { ...box, x0: at, x1: at };
      const grip = this.#createGrip(edge, ({ x, y }) => {
        const { x0, top, x1, bottom } = { ...box, [side]: isHorizontal ? y : x } as Box;
        const area = createBoxBetween(x0, top, x1, bottom);
        if (!this.#placement || !this.#isLargeEnough(area)) return;
        this.draw({ ...this.#placement, boxes: this.#placement.boxes.with(this.#placement.selected, area) });
        this.#listener.onResize(area, grip);
      });
      return [
        grip,
        svg('circle', {
          class: 'knob',
          cx: getCentreX(edge),
          cy: getCentreY(edge),
          r: KNOB_RADIUS_PX / this.#view.scale,
        }),
      ];
    });
  }

  #createColumn({ boxes, selected, columns, isSideways }: Placement, index: number): Element[] {
    const [box, at, others] = [boxes[selected], columns[index], columns.toSpliced(index, 1)];
    const r = REMOVE_RADIUS_PX / this.#view.scale;
    const start = Math.max(1.5 * r, (isSideways ? box.x0 : box.top) - 1.5 * r);
    const [cx, cy, arm] = isSideways ? [start, at, 0.4 * r] : [at, start, 0.4 * r];
    const line = isSideways ? { ...box, top: at, bottom: at } : { ...box, x0: at, x1: at };
    const remove = svg('circle', { class: 'remove', cx, cy, r }, [svg('title', {}, ['Remove this line'])]);
    remove.onpointerdown = (event) => {
      event.stopPropagation();
      if (event.button === 0) this.#changeColumns(others);
    };
    const [min, max] = isSideways ? [box.top, box.bottom] : [box.x0, box.x1];
    const grip = this.#createGrip(line, ({ x, y }) => {
      this.#changeColumns([...others, roundPoints(Math.min(max - 1, Math.max(min + 1, isSideways ? y : x)))], grip);
    });
    const cross = `M${cx - arm} ${cy - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`;
    return [
      svg('line', { class: 'column', x1: cx, y1: cy, x2: line.x1, y2: line.bottom }),
      grip,
      remove,
      svg('path', { class: 'cross', d: cross }),
    ];
  }

  /** A thick, transparent line to take hold of. */
  #createGrip({ x0, top, x1, bottom }: Box, onMove: (point: Point) => void): Element {
    const grip = svg('line', {
      class: top === bottom ? 'grip horizontal' : 'grip',
      x1: x0,
      y1: top,
      x2: x1,
      y2: bottom,
    });
    grip.onpointerdown = () => {
      this.#onGripMove = onMove;
    };
    return grip;
  }
}
