// The drawn page and its zoom. The SVG over it counts in points, as boxes do.
import { type Box, createBoxBetween, getCentreY, getWidth, type Point } from '../../../model/box.ts';
import type { Word } from '../../../model/text.ts';
import { createRect, find, svg } from '../dom.ts';

const CSS_PIXELS_PER_POINT = 96 / 72;
const ZOOM_STEP = 1.25;
const [MIN_ZOOM, MAX_ZOOM] = [0.4, 8];
const DESK_MARGINS_PX = 40;
/** A shorter drag is a click. */
const MIN_DRAG_PX = 3;
const MAX_RENDERED_PIXELS = 16_000_000;

export class PageView {
  readonly overlay: SVGSVGElement;
  readonly #root: HTMLElement;
  readonly #scroller: HTMLElement;
  readonly #canvas: HTMLCanvasElement;
  readonly #scaleListeners: (() => void)[] = [];
  readonly #resizes = new ResizeObserver(() => this.#layOut());
  width = 612;
  height = 792;
  /** CSS pixels to a point. */
  scale = 1;
  /** 1 fits the width. */
  #zoom = 1;

  constructor(root: HTMLElement) {
    this.#root = root;
    this.overlay = find(root, '#overlay');
    this.#scroller = find(root, '#scroller');
    this.#canvas = find(root, 'canvas');
    find(root, '#zoom-in').onclick = () => this.zoom(1);
    find(root, '#zoom-out').onclick = () => this.zoom(-1);
    find(root, '#zoom-fit').onclick = () => this.zoom(0);
    this.#resizes.observe(this.#scroller);
  }

  addScaleListener(listener: () => void): void {
    this.#scaleListeners.push(listener);
  }

  /** Pixels to a point at which a render looks sharp. */
  get renderScale(): number {
    return Math.min(this.scale * devicePixelRatio, Math.sqrt(MAX_RENDERED_PIXELS / (this.width * this.height)));
  }

  /** Shows a blank sheet of this size, scrolled to its top. */
  turnTo({ width, height }: { width: number; height: number }): void {
    [this.width, this.height] = [width, height];
    this.overlay.setAttribute('viewBox', `0 0 ${width} ${height}`);
    this.#canvas.hidden = true;
    this.#setStatus('Drawing the page…');
    this.#scroller.scrollTop = 0;
    this.#layOut();
  }

  /** Shows why the page was not rendered, and its upright `words` instead. */
  showFailure(message: string, words: readonly Word[]): void {
    this.#setStatus(`This page cannot be drawn: ${message}. Only its words are shown.`);
    const texts = words
      .filter(({ angle }) => angle === 0)
      .map((word) => {
        const size = { 'font-size': word.size, textLength: getWidth(word), lengthAdjust: 'spacingAndGlyphs' };
        return svg('text', { x: word.x0, y: getCentreY(word), ...size }, [word.text]);
      });
    find(this.overlay, '#undrawn-words').replaceChildren(...texts);
  }

  paint(bitmap: ImageBitmap): void {
    this.#setStatus('');
    Object.assign(this.#canvas, { width: bitmap.width, height: bitmap.height, hidden: false });
    this.#canvas.getContext('bitmaprenderer')?.transferFromImageBitmap(bitmap);
  }

  /** In, out, or for 0 back to the width of the pane. What is in the middle stays there. */
  zoom(direction: 1 | -1 | 0): void {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#scroller;
    const before = this.#zoom;
    this.#zoom = direction ? Math.min(MAX_ZOOM, Math.max(MIN_ZOOM, before * ZOOM_STEP ** direction)) : 1;
    this.#layOut();
    const moved = (offset: number, extent: number) => ((offset + extent / 2) * this.#zoom) / before - extent / 2;
    this.#scroller.scrollTo(moved(scrollLeft, clientWidth), scrollTop && moved(scrollTop, clientHeight));
  }

  /** Follows the pointer from `start` until it is released. `onMove` is not called for a click. */
  trackDrag(start: PointerEvent, onMove: (point: Point) => void, onEnd?: () => void): void {
    const controller = new AbortController();
    const { signal } = controller;
    let isDragging = false;
    const handleMove = (event: PointerEvent): void => {
      isDragging ||= Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) >= MIN_DRAG_PX;
      if (isDragging) onMove(this.pointAt(event));
    };
    const handleEnd = (): void => {
      controller.abort();
      onEnd?.();
    };
    this.overlay.setPointerCapture(start.pointerId);
    this.overlay.addEventListener('pointermove', handleMove, { signal });
    this.overlay.addEventListener('pointerup', handleEnd, { signal });
    this.overlay.addEventListener('pointercancel', handleEnd, { signal });
  }

  /** Outlines the box that is dragged from `start`. `onEnd` gets it, or undefined after a click. */
  trackBox(start: PointerEvent, onEnd: (box: Box | undefined) => unknown): void {
    const [from, outline] = [this.pointAt(start), find(this.overlay, '#dragged-box')];
    let box: Box | undefined;
    const handleMove = ({ x, y }: Point): void => {
      box = createBoxBetween(from.x, from.y, x, y);
      outline.replaceChildren(createRect(box));
    };
    this.trackDrag(start, handleMove, () => {
      outline.replaceChildren();
      onEnd(box);
    });
  }

  /** The point of the page that is nearest to the pointer. */
  pointAt({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.overlay.getBoundingClientRect();
    const within = (pixels: number, max: number) => Math.min(max, Math.max(0, pixels / this.scale));
    return { x: within(clientX - left, this.width), y: within(clientY - top, this.height) };
  }

  close(): void {
    this.#resizes.disconnect();
  }

  #setStatus(text: string): void {
    find(this.overlay, '#undrawn-words').replaceChildren();
    find(this.#root, '#sheet-status').textContent = text;
  }

  #layOut(): void {
    this.scale = (this.#zoom * Math.max(1, this.#scroller.clientWidth - DESK_MARGINS_PX)) / this.width;
    const { style } = find(this.#root, '#sheet');
    style.width = `${this.width * this.scale}px`;
    style.height = `${this.height * this.scale}px`;
    find(this.#root, '#zoom-fit').textContent = `${Math.round((100 * this.scale) / CSS_PIXELS_PER_POINT)}%`;
    for (const listener of this.#scaleListeners) listener();
  }
}
