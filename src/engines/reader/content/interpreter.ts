import type { Box } from '../../../model/box.ts';
import type { Matrix, PageGeometry } from '../../../model/page.ts';
import type { PageBuilder } from '../../../model/page-builder.ts';
import { yieldAndCheck } from '../checkpoint.ts';
import { BoundedCache } from '../syntax/bounded-cache.ts';
import { isDamage, NO_BYTES } from '../syntax/bytes.ts';
import type { PdfFile } from '../syntax/file.ts';
import { readMatrix, readRectangle, transformBox } from '../syntax/geometry.ts';
import { KEPT_COST } from '../syntax/lexer.ts';
import { type PdfDict, PdfStream } from '../syntax/objects.ts';
import type { PdfPage } from '../syntax/page-tree.ts';
import { Canvas, type FormRunner } from './canvas.ts';
import { enterLayer, type Marking } from './marked-content.ts';
import { OPERATOR_INDEX, OPERATORS } from './operators.ts';
import type { PaintLog } from './paint-log.ts';
import type { Resources } from './resources.ts';
import { END } from './scanner.ts';
import type { SoftMask } from './soft-mask.ts';

const FORM_CACHE_BYTES = 4 * 2 ** 20;
const COST_PER_CHECK = 2 ** 14;
/** Long operands and white space count against the operator limit too. */
const BYTES_PER_OPERATOR = 16;
const COST_PER_VERB = 2;
const LINE_FEED = 0x0a;

/** How a page went. */
export interface Outcome {
  /** It has glyphs that PDFium may read better. */
  needsPdfium: boolean;
  /** Some of its content is missing, cut short or corrupt. */
  damaged: boolean;
}

/** A running form, and the state of the content that drew it. An explicit stack lets `run` return and resume. */
interface StackFrame {
  form: PdfStream;
  /** The mask whose group the form is, and the page's glyph count when it began. */
  mask: SoftMask | null;
  firstGlyph: number;
  bytes: Uint8Array;
  position: number;
  resources: Resources;
  marking: Marking;
  outerMarking: Marking;
  depth: number;
  floor: number;
}

/** Runs the content streams of one document's pages, and fills a builder with what they draw. */
export class Interpreter implements FormRunner {
  private readonly canvas: Canvas;
  private readonly formData = new BoundedCache<PdfStream, Uint8Array>(FORM_CACHE_BYTES);
  private readonly stack: StackFrame[] = [];
  private readonly drawnMasks: SoftMask[] = [];
  private area: Box = { x0: 0, top: 0, x1: 0, bottom: 0 };
  private nextCheck = 0;

  constructor(file: PdfFile, builder: PageBuilder) {
    this.canvas = new Canvas(file, builder, this);
  }

  /** Call it whenever the builder has begun a page. */
  beginPage({ width, height }: PageGeometry): void {
    this.area = { x0: 0, top: 0, x1: width, bottom: height };
    this.canvas.cost = 0;
    this.canvas.operands.lexer.renew();
    this.nextCheck = 0;
    this.stack.length = 0;
    this.drawnMasks.length = 0;
  }

  /**
   * Draws to the end whatever it meets, so that a page is known to be within the limits before PDFium gets it.
   * A slow page yields to the event loop, and the builder must not be used meanwhile.
   */
  async drawPage(page: PdfPage, transform: Matrix, log: PaintLog | null = null): Promise<Outcome> {
    const { canvas } = this;
    canvas.reset(transform, this.area, page.resources, false);
    canvas.log = log;
    this.setContent(this.readContent(page.dict));
    while (!this.run()) await yieldAndCheck(canvas.budget);
    this.finishContent(page.dict);
    return { needsPdfium: canvas.text.needsPdfium, damaged: this.canvas.damaged };
  }

  /** Draws an annotation's appearance. Gives false, and leaves no text, if that cannot be read. */
  drawAppearance(form: PdfStream, matrix: Matrix, fallbackResources: PdfDict | null): boolean {
    const { canvas } = this;
    const firstGlyph = canvas.builder.count;
    canvas.reset(matrix, this.area, fallbackResources, true);
    this.setContent(NO_BYTES);
    this.enterForm(form, null);
    while (!this.run()) canvas.budget.check();
    this.finishContent(null);
    const read = !canvas.text.needsPdfium && !this.canvas.damaged;
    if (!read) canvas.builder.discardText(firstGlyph);
    return read;
  }

  private setContent(content: Uint8Array): void {
    const { canvas } = this;
    canvas.operands.lexer.bytes = content;
    canvas.operands.lexer.position = 0;
    canvas.cost += (content.length / BYTES_PER_OPERATOR) | 0;
  }

  /** Returns true at the end of the content, and false after COST_PER_CHECK operators, when it must be called again. */
  private run(): boolean {
    const { canvas } = this;
    const { operands } = canvas;
    const { numbers } = operands;
    this.checkOperatorLimit();
    while (canvas.cost < this.nextCheck) {
      const key = operands.next();
      if (key !== END) {
        const { arity, run } = OPERATORS[OPERATOR_INDEX[key]];
        const spare = operands.numberCount - arity;
        if (spare > 0 && arity > 0) numbers.copyWithin(0, spare, spare + arity);
        if (spare >= 0) run(canvas, numbers);
        canvas.cost++;
      } else if (!this.leaveForm()) return true;
    }
    return false;
  }

  private finishContent(page: PdfDict | null): void {
    const { canvas } = this;
    canvas.operands.lexer.bytes = NO_BYTES;
    canvas.paths.reset();
    canvas.formIds.applyOffsets(canvas.builder, page);
    for (const mask of this.drawnMasks.splice(0)) mask.clipRuns();
  }

  private checkOperatorLimit(): void {
    const { cost, budget, builder } = this.canvas;
    const left = budget.limits.operators - cost - COST_PER_VERB * builder.path.verbCount;
    if (left < 0) throw budget.exceeded('operators', 'the content of a page');
    this.nextCheck = cost + Math.min(COST_PER_CHECK, left + 1);
  }

  drawXObject(name: string): void {
    const object = this.canvas.resources.find('XObject', name);
    if (!(object instanceof PdfStream)) return;
    const subtype = object.dict.name('Subtype');
    if (subtype === 'Image') this.canvas.drawImage(object);
    else if (subtype === 'Form' || object.dict.has('BBox')) this.enterForm(object, null);
  }

  drawSoftMask(mask: SoftMask): void {
    this.drawnMasks.push(mask);
    if (mask.group !== null) this.enterForm(mask.group, mask);
  }

  private enterForm(form: PdfStream, mask: SoftMask | null): void {
    const { canvas, stack } = this;
    const { dict } = form;
    if (stack.some((frame) => frame.form === form)) return;
    if (stack.length >= canvas.budget.limits.depth) throw canvas.budget.exceeded('depth', 'the nesting of forms');
    const { resources, marking, outerMarking, depth, floor } = canvas;
    const { bytes, position } = canvas.operands.lexer;
    const firstGlyph = canvas.builder.count;
    stack.push({ form, mask, firstGlyph, bytes, position, resources, marking, outerMarking, depth, floor });
    canvas.cost += KEPT_COST;
    canvas.save();
    canvas.form = form;
    canvas.floor = canvas.depth;
    canvas.resources = resources.within(dict.dict('Resources'));
    canvas.marking = canvas.outerMarking = enterLayer(marking, dict.dict('OC'), canvas.file.layers);
    if (mask !== null) {
      canvas.state.reset(mask.matrix, this.area);
      canvas.state.inSoftMask = true;
    }
    this.applyFormAttributes(dict);
    this.setContent(this.formData.get(form) ?? this.loadForm(form));
  }

  /** Returns false if no form is running. */
  private leaveForm(): boolean {
    const { canvas, stack } = this;
    const frame = stack.pop();
    if (frame === undefined) return false;
    while (canvas.marking !== canvas.outerMarking) canvas.endSequence();
    if (frame.mask !== null) {
      const { runs } = canvas.builder;
      frame.mask.runs = runs.slice(runs.findLastIndex((run) => run.first < frame.firstGlyph) + 1);
    }
    canvas.paths.reset();
    canvas.form = stack.at(-1)?.form ?? null;
    canvas.floor = frame.floor;
    canvas.restoreTo(frame.depth);
    canvas.resources = frame.resources;
    canvas.marking = frame.marking;
    canvas.outerMarking = frame.outerMarking;
    canvas.operands.lexer.bytes = frame.bytes;
    canvas.operands.lexer.position = frame.position;
    return true;
  }

  /** A damaged form is not kept, so that every page that draws it finds out. */
  private loadForm(form: PdfStream): Uint8Array {
    const data = this.decodeStream(form);
    return this.canvas.damaged ? data : this.formData.add(form, data);
  }

  private applyFormAttributes(form: PdfDict): void {
    const { state } = this.canvas;
    const matrix = readMatrix(form, 'Matrix');
    const bounds = readRectangle(form, 'BBox');
    if (matrix) state.transform(matrix);
    const isUpright = (state.b === 0 && state.c === 0) || (state.a === 0 && state.d === 0);
    if (bounds) state.clipTo(transformBox(bounds, state.matrix), !isUpright);
    if (!form.has('Group')) return;
    state.groupAlpha *= state.fillAlpha;
    state.groupBlendClass = state.effectiveBlendClass;
    state.groupSoftMask = state.softMask ?? state.groupSoftMask;
    state.fillAlpha = 1;
    state.strokeAlpha = 1;
  }

  /** A page's streams are read as one, since an operator's operands may be in the stream before. */
  private readContent(page: PdfDict): Uint8Array {
    const { budget, file } = this.canvas;
    const parts: Uint8Array[] = [];
    const streams = page.list('Contents');
    let length = 0;
    for (const stream of streams) {
      if (!(stream instanceof PdfStream)) continue;
      const part = this.decodeStream(stream);
      parts.push(part);
      length += part.length + 1;
      if (length > budget.limits.streamBytes + parts.length)
        throw budget.exceeded('streamBytes', 'the content of a page');
    }
    const isIncomplete = page.has('Contents') && (parts.length < streams.length || page.get('Contents') === null);
    if (isIncomplete && file.objects.repair !== null) this.canvas.damaged = true;
    if (parts.length === 1) return parts[0];
    const whole = new Uint8Array(length);
    let at = 0;
    for (const part of parts) {
      whole.set(part, at);
      at += part.length;
      whole[at++] = LINE_FEED;
    }
    return whole;
  }

  private decodeStream(stream: PdfStream): Uint8Array {
    const { objects } = this.canvas.file;
    const { cutStreams } = objects;
    try {
      const data = stream.decoded();
      if (objects.cutStreams > cutStreams) this.canvas.damaged = true;
      return data;
    } catch (error) {
      if (!isDamage(error)) throw error;
      this.canvas.damaged = true;
      return NO_BYTES;
    }
  }
}
