import { type Box, growBox, intersectBoxes } from '../../../model/box.ts';
import type { Budget } from '../../../model/limits.ts';
import { type Matrix, UNKNOWN_COLOR } from '../../../model/page.ts';
import type { PageBuilder } from '../../../model/page-builder.ts';
import { Fonts } from '../fonts/index.ts';
import type { PdfFile } from '../syntax/file.ts';
import { transformBox } from '../syntax/geometry.ts';
import { KEPT_COST } from '../syntax/lexer.ts';
import { PdfDict, type PdfStream } from '../syntax/objects.ts';
import { DARKENING_BLEND, GraphicsState, NORMAL_BLEND, RECOLORING_BLEND } from './graphics-state.ts';
import { beginSequence, enterLayer, FormIds, type Marking, UNMARKED } from './marked-content.ts';
import type { PaintLog } from './paint-log.ts';
import { FILL, PathPainter, SHADED, STROKE } from './path-painter.ts';
import { Resources, type SharedResources } from './resources.ts';
import { ContentScanner } from './scanner.ts';
import { SoftMask } from './soft-mask.ts';
import { TextPainter } from './text-painter.ts';

const UNIT_SQUARE: Box = { x0: 0, top: 0, x1: 1, bottom: 1 };
/** Writers that forget `Q` pile up states. Past this many, `q` and its `Q` are ignored. */
const MAX_SAVED_STATES = 2 ** 16;
const MAX_DASH_COUNT = 16;

/** The operations that enter another content stream, which the interpreter provides. */
export interface FormRunner {
  drawXObject(name: string): void;
  drawSoftMask(mask: SoftMask): void;
}

/** Everything that the operators of a content stream act on. */
export class Canvas {
  readonly operands: ContentScanner;
  readonly text: TextPainter;
  readonly paths: PathPainter;
  readonly builder: PageBuilder;
  readonly file: PdfFile;
  readonly budget: Budget;
  readonly runner: FormRunner;
  state = new GraphicsState();
  resources: Resources;
  marking: Marking = UNMARKED;
  /** Operators counted against the limit so far. */
  cost = 0;
  /** Whether content since `reset` was missing, cut short or corrupt. */
  damaged = false;
  /** How many states are saved, and how many of them the running form may not restore. */
  depth = 0;
  floor = 0;
  /** The marking that the running form may not end. */
  outerMarking: Marking = UNMARKED;
  /** The innermost running form, or null in the page's own content. */
  form: PdfStream | null = null;
  formIds = new FormIds();
  log: PaintLog | null = null;
  private readonly states = [this.state];
  private readonly shared: SharedResources;

  constructor(file: PdfFile, builder: PageBuilder, runner: FormRunner) {
    const { objects: store, budget } = file;
    this.file = file;
    this.budget = budget;
    this.builder = builder;
    this.runner = runner;
    this.operands = new ContentScanner(store, budget);
    this.paths = new PathPainter(builder);
    this.shared = { store, fonts: new Fonts(store, budget), colorSpaces: new WeakMap(), type3Colors: new WeakMap() };
    this.text = new TextPainter(builder, this.shared.type3Colors);
    this.resources = new Resources(null, null, this.shared);
  }

  /** Starts afresh, for a page or for the appearance of an annotation. */
  reset(matrix: Matrix, clip: Box, resources: PdfDict | null, forAnnotation: boolean): void {
    this.damaged = false;
    this.depth = 0;
    this.floor = 0;
    this.state = this.states[0];
    this.state.reset(matrix, clip);
    this.resources = new Resources(resources, null, this.shared);
    this.marking = UNMARKED;
    this.outerMarking = UNMARKED;
    this.form = null;
    this.formIds = new FormIds();
    this.log = null;
    this.text.reset(forAnnotation);
    this.paths.reset();
  }

  save(): void {
    const { states, state } = this;
    if (++this.depth > MAX_SAVED_STATES) return;
    if (this.depth === states.length) states.push(new GraphicsState());
    this.state = states[this.depth];
    this.state.copy(state);
  }

  restoreTo(depth: number): void {
    if (depth < this.floor) return;
    this.depth = depth;
    this.state = this.states[Math.min(depth, MAX_SAVED_STATES)];
  }

  showText(): void {
    const { state } = this;
    this.cost += KEPT_COST;
    const font = state.font ?? this.shared.fonts.of(null);
    if (this.log !== null && !state.inSoftMask && this.operands.textLength > 0)
      this.log.texts.push(this.text.getStyle(state, font, this.marking));
    this.text.show(this.operands, state, font, this.marking);
  }

  paintPath(how: number): void {
    const { state, paths } = this;
    const { path } = this.builder;
    this.cost += KEPT_COST;
    const isPainted = how !== 0 && !path.isDegenerate;
    if (isPainted && this.log !== null) this.logPath(this.log.paths, how);
    const maskedBounds =
      isPainted && state.blended
        ? growBox(path.bounds(), how & STROKE ? paths.getStyle(state, this.marking, how).lineWidth / 2 : 0)
        : null;
    paths.paint(state, this.marking, how);
    if (maskedBounds !== null) this.paintThroughMask(maskedBounds);
  }

  paintShading(): void {
    this.cost += KEPT_COST;
    if (this.log !== null) this.logPath(this.log.shadings, FILL | SHADED);
    this.paths.shade(this.state, this.marking);
    this.paintThroughMask(this.state.clip);
  }

  private logPath(entries: PaintLog['paths'], how: number): void {
    const { state, marking } = this;
    if (!state.inSoftMask) entries.push(marking.layerOff ? null : this.paths.getStyle(state, marking, how));
  }

  /** It may enter the mask's content stream, so an operator calls it last. */
  private paintThroughMask(bounds: Box): void {
    const { softMask, groupSoftMask, inSoftMask, clip } = this.state;
    const mask = softMask ?? groupSoftMask;
    if (mask === null || inSoftMask || this.marking.layerOff) return;
    if (mask.addPaint(intersectBoxes(bounds, clip))) this.runner.drawSoftMask(mask);
  }

  drawImage(image: PdfStream): void {
    const { state, builder } = this;
    const { dict } = image;
    const { mark, layerOff } = enterLayer(this.marking, dict.dict('OC'), this.file.layers);
    this.cost += 2 * KEPT_COST;
    if (state.inSoftMask) return;
    if (layerOff) {
      this.log?.images.push(null);
      return;
    }
    if (dict.has('SMask') || dict.number('SMaskInData')) builder.noteTransparency();
    const { matrix, clip } = state;
    const { x0, top, x1, bottom } = transformBox(UNIT_SQUARE, matrix);
    const pixelWidth = dict.number('Width') ?? 0;
    const pixelHeight = dict.number('Height') ?? 0;
    // A stencil mask is painted with the fill, and a pattern may have gaps.
    const hasSolidPaint = dict.boolean('ImageMask') !== true || state.fill !== UNKNOWN_COLOR;
    const isOpaque = hasSolidPaint && !state.blended && !state.shapedClip && state.fillAlpha * state.groupAlpha === 1;
    const opaqueStream = isOpaque ? image : null;
    const recolors = state.effectiveBlendClass === RECOLORING_BLEND;
    const placement = {
      x0,
      top,
      x1,
      bottom,
      matrix,
      pixelWidth,
      pixelHeight,
      opaqueStream,
      recolors,
      mark,
      clip,
      source: image,
    };
    builder.addImage(placement);
    this.log?.images.push(placement);
    this.paintThroughMask(placement);
  }

  beginSequence(tag: string, properties: PdfDict | null): void {
    this.cost += 2 * KEPT_COST;
    this.marking = beginSequence(this.marking, tag, properties, this.form, this.builder, this.file.layers);
    this.formIds.add(this.marking);
    const { mark } = this.marking;
    if (typeof mark?.properties.ActualText === 'string') this.text.beginReplacement(mark);
  }

  endSequence(): void {
    if (this.marking === this.outerMarking) return;
    this.text.endReplacement(this.marking.mark);
    this.marking = this.marking.outer ?? UNMARKED;
  }

  setDash(lengths: ArrayLike<number>, count: number, phase: number): void {
    const { state } = this;
    state.dashPhase = phase;
    if (count > 0 || state.dash.length > 0)
      state.dash = Array.from({ length: Math.min(count, MAX_DASH_COUNT) }, (_, i) => lengths[i]);
  }

  /** Applies an ExtGState dictionary. */
  setParameters(parameters: PdfDict): void {
    const { state } = this;
    state.lineWidth = parameters.number('LW') ?? state.lineWidth;
    state.lineCap = (parameters.number('LC') ?? state.lineCap) & 3;
    state.lineJoin = (parameters.number('LJ') ?? state.lineJoin) & 3;
    state.fillAlpha = clampAlpha(parameters.number('ca') ?? state.fillAlpha);
    state.strokeAlpha = clampAlpha(parameters.number('CA') ?? state.strokeAlpha);
    if (parameters.has('SMask')) {
      const mask = parameters.dict('SMask');
      state.softMask = mask && new SoftMask(mask.stream('G'), state.matrix);
    }
    if (parameters.has('BM')) {
      const [mode] = parameters.list('BM');
      if (mode === 'Normal' || mode === 'Compatible') state.blendClass = NORMAL_BLEND;
      else state.blendClass = mode === 'Multiply' || mode === 'Darken' ? DARKENING_BLEND : RECOLORING_BLEND;
    }
    if (parameters.has('D')) {
      const [lengths, phase] = parameters.list('D');
      if (Array.isArray(lengths))
        this.setDash(
          lengths.slice(0, MAX_DASH_COUNT).map((length) => Number(length) || 0),
          lengths.length,
          Number(phase) || 0,
        );
    }
    if (parameters.has('Font')) {
      const [font, size] = parameters.list('Font');
      state.font = this.resources.loadFont(font instanceof PdfDict ? font : null);
      state.fontSize = Number(size) || 0;
    }
    if (state.fillAlpha < 1 || state.strokeAlpha < 1 || state.blended) this.builder.noteTransparency();
  }
}

const clampAlpha = (alpha: number): number => Math.min(1, Math.max(0, alpha));
