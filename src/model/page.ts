// The page model: what an engine saw drawn, before any analysis. Every engine fills it through PageBuilder.
import type { Box } from './box.ts';
import type { Diagnostic } from './diagnostic.ts';
import type { Warning } from './errors.ts';
import type { Frame } from './frame.ts';

export type Engine = 'reader' | 'pdfium' | 'ocr';

/** A colour as 0xRRGGBB, or UNKNOWN_COLOR. */
export type Color = number;

/** Patterns, shadings and anything else that is not one flat colour. */
export const UNKNOWN_COLOR = -1;

/** Paint with less alpha than this cannot be seen. */
export const MIN_VISIBLE_ALPHA = 0.02;

export function toHexColor(color: Color): string | null {
  if (color === 0) return '#000000';
  return color === UNKNOWN_COLOR ? null : `#${color.toString(16).padStart(6, '0')}`;
}

/** One object per font and document, so fonts compare by identity. */
export interface Font {
  /** Without the subset prefix. */
  name: string;
  /** 100 to 900. */
  weight: number;
  bold: boolean;
  italic: boolean;
  monospace: boolean;
  /** Ems above and below the baseline that a loose box covers. Both are positive. */
  ascent: number;
  descent: number;
  /** Set for a font that formulas are drawn in. */
  math?: MathFontKind | null;
}

/**
 * `extension` has the large delimiters and operators of TeX, and `tex` its other symbols and letters. `unicode` has
 * everything, as an OpenType math font does. `symbol` is Symbol or a clone, which prose also uses.
 */
export type MathFontKind = 'tex' | 'extension' | 'unicode' | 'symbol';

/** Identifies a glyph in its font program. */
export interface GlyphReference {
  /** Empty in a composite font. */
  name: string;
  /** Its CID, or its index in a TrueType program; -1 in a simple font. */
  id: number;
  /** The same function for all glyphs of a font. */
  readProgram: () => Uint8Array | null;
}

/** A marked-content sequence. */
export interface Mark {
  tag: string;
  /** Its own marked-content id, or that of the nearest enclosing sequence. See `getFormIdOffset`. */
  id: number | null;
  /** Whether it is, or lies inside, an Artifact. */
  artifact: boolean;
  properties: Record<string, string | number | boolean>;
  parent: Mark | null;
}

/** A form XObject numbers its marked content separately, so this is added to the ids of `markedForms[formIndex]`. */
export const getFormIdOffset = (formIndex: number): number => (formIndex + 1) * 100_000;

/** Never changed once made, and shared between runs. */
export interface TextStyle {
  font: Font;
  /** The colour that shows: the stroke's when the text is only stroked, otherwise the fill's. */
  color: Color;
  alpha: number;
  renderMode: number;
  mark: Mark | null;
  /** In an optional-content group that is switched off. */
  layerOff: boolean;
  /** Drawn by a form field or another annotation, not by the page. */
  annotation: boolean;
  /** From 0 to 1 for OCR, otherwise null. */
  confidence: number | null;
  /** Set by analysis, for text under a drawn line or a StrikeOut annotation. */
  strikethrough?: true;
  /** Set for a run of one mathematical glyph whose code point does not tell its size or its form. */
  glyph?: GlyphReference;
  /** True if a stroke, a blend mode or a Type 3 glyph may paint a colour other than `color`. Lazy: it may read the font. */
  hasOtherColor?: () => boolean;
}

/** Consecutive glyphs with one style on one baseline. */
export interface Run {
  /** Glyph indexes, `end` excluded. */
  first: number;
  end: number;
  frame: Frame;
  /** Where the run starts, in its frame. */
  origin: number;
  baseline: number;
  /** None of its glyphs lies outside these two, along the frame. */
  left: number;
  right: number;
  /** Baseline drift per point along the run, for text a little off the frame's angle. */
  slope: number;
  /** Height of the em in points, as displayed. */
  size: number;
  style: TextStyle;
  /** Bounds of the clipping path on the page. */
  clip: Box;
  /** How many paths and images were painted before it. */
  order: number;
}

/** Where a run's baseline lies at `x` in its frame. */
export const getBaselineAt = (run: Run, x: number): number => run.baseline + run.slope * (x - run.origin);

/** Bits of `Glyphs.flags`. The bits above these hold an index into HIDDEN_REASONS. */
export const UNMAPPED = 1;
export const EXCLUDED = 2;
export const HIDDEN_SHIFT = 2;

export const HIDDEN_REASONS = [
  null,
  'invisible',
  'background',
  'covered',
  'clipped',
  'off-page',
  'layer',
  'overprint',
] as const;
export type HiddenReason = NonNullable<(typeof HIDDEN_REASONS)[number]>;

export const getHiddenFlag = (reason: HiddenReason): number => HIDDEN_REASONS.indexOf(reason) << HIDDEN_SHIFT;

/** Whether a glyph with these flags takes part in text: neither hidden, nor cropped or filtered away. */
export const isShown = (flags: number): boolean => flags <= UNMAPPED;

/** One entry per code point, in drawing order. A ligature shares its advance among its letters. */
export interface Glyphs {
  count: number;
  code: Int32Array;
  /** The advance's two ends along the baseline, in the run's frame, without character or word spacing. */
  start: Float32Array;
  stop: Float32Array;
  /** Index into `PageModel.runs`. */
  run: Int32Array;
  flags: Uint8Array;
  /** Outline bounds on the page, four numbers a glyph in Box order, when they were asked for. */
  tight: Float32Array | null;
}

/** Path verbs. MOVE and LINE take one point, CURVE three, CLOSE none. */
export const MOVE = 0;
export const LINE = 1;
export const CURVE = 2;
export const CLOSE = 3;

/** Never changed once made, and shared between paths. Lengths are in points on the page. */
export interface PathStyle {
  /** Null when the path is not filled, or not stroked. */
  fill: Color | null;
  stroke: Color | null;
  fillAlpha: number;
  strokeAlpha: number;
  /** Painted through a soft mask or a blend mode, so it may not hide what lies under it. */
  blended: boolean;
  /** Its blend mode can give white text under it a colour. */
  recolors: boolean;
  evenOdd: boolean;
  lineWidth: number;
  /** The stroke's width depends on its direction, so `lineWidth` is only a mean. */
  anisotropic: boolean;
  lineCap: number;
  lineJoin: number;
  dash: readonly number[];
  dashPhase: number;
  /** Name of its optional-content group. Engines leave out paths and images whose group is off. */
  layer: string | null;
  mark: Mark | null;
}

/** A painted path. Its box bounds the points, before clipping and without the line width. */
export interface PaintedPath extends Box {
  firstVerb: number;
  endVerb: number;
  /** Index of its first x in `PageModel.points`. */
  firstPoint: number;
  /** The path is one upright rectangle, so its box is its shape. */
  rectangle: boolean;
  style: PathStyle;
  clip: Box;
  /** The clipping path is not a rectangle, so less than `clip` may be painted. */
  shapedClip: boolean;
  /** How many paths and images were painted before it. */
  order: number;
}

/** Maps (x, y) to (a x + c y + e, b x + d y + f). */
export type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

/** A drawn image. Its box bounds the image, before clipping. */
export interface ImagePlacement extends Box {
  /** From the image's unit square to the page. */
  matrix: Matrix;
  pixelWidth: number;
  pixelHeight: number;
  /** The image XObject, if no alpha, blend mode or shaped clip lets what lies under it show. It may still have a mask. */
  opaqueStream: unknown;
  /** Its blend mode can give white text under it a colour. */
  recolors: boolean;
  mark: Mark | null;
  clip: Box;
  order: number;
  /** The engine's own handle, for reading the image's data later. */
  source: unknown;
}

export interface PageGeometry {
  /** As displayed: after CropBox, Rotate and UserUnit. */
  width: number;
  height: number;
  rotation: number;
  /** From the PDF's default user space to the page as displayed. */
  transform: Matrix;
  boxes: Record<'media' | 'crop' | 'bleed' | 'trim' | 'art', Box>;
}

export interface PageModel extends PageGeometry {
  number: number;
  engine: Engine;
  /** The part of the page in view: all of it until it is cropped. */
  area: Box;
  glyphs: Glyphs;
  runs: Run[];
  paths: PaintedPath[];
  verbs: Uint8Array;
  /** x and y in turn, on the page. */
  points: Float32Array;
  images: ImagePlacement[];
  marks: Mark[];
  /** The streams of the form XObjects that have marked-content ids of their own. */
  markedForms: unknown[];
  hasTransparency: boolean;
  /** Some or all of its text was read by OCR. */
  hasOcrText: boolean;
  warnings: Warning[];
  /** About text in pictures and outlines that was not read, or was read with low confidence. */
  diagnostics: Diagnostic[];
  /** About pictures whose pixels were not examined. Layout drops those that have the caption of a figure. */
  tentativeDiagnostics: Diagnostic[];
}
