// Finds the ruled lines and dark bands of a straightened scan, and takes them out so that they are not read as text.
import {
  type Box,
  containsCentre,
  containsPoint,
  getArea,
  getHeight,
  getWidth,
  growBox,
  intersects,
} from '../../model/box.ts';
import type { GreyImage } from '../../model/ocr.ts';
import { getBrightnessAt, WHITE } from './pixels.ts';
import { type Axis, findStrokes, type Stroke } from './strokes.ts';

/** The box is that of the centre line. All lengths are in pixels. */
export interface PixelRule extends Box {
  thickness: number;
}

/** Longer than a dash or the bar of a letter. */
const MIN_RULE_PT = 28;
/** An upright rule may be as short as a row is high, if it joins two level ones. */
const MIN_JOINING_RULE_PT = 8;
/** Taller than the stem of any letter thin enough to pass for a rule. */
const MIN_FREE_UPRIGHT_PT = 48;
const MAX_RULE_THICKNESS_PT = 3.2;
const JOINT_PT = 0.6;
/** Letters that run together touch their own baseline nearly everywhere; text touches a rule only here and there. */
const MIN_CLEAR_RATIO = 0.7;
const MIN_BAND_HEIGHT_PT = 8;
const MIN_BAND_FILL = 0.55;
/** The fraction of a band's row that is dark, through its light text and at its edges. */
const MIN_TEXT_ROW_FILL = 0.25;
const MIN_EDGE_ROW_FILL = 0.97;
const RIM_PT = 0.8;
/** Text on a darker ground than this can only be light. */
const DARK_GROUND = 90;

export class Ruling {
  readonly #image: GreyImage;
  readonly #paper: number;
  readonly #ink: number;
  /** Pixels per point. */
  readonly #scale: number;

  constructor(image: GreyImage, paper: number, ink: number, scale: number) {
    this.#image = image;
    this.#paper = paper;
    this.#ink = ink;
    this.#scale = scale;
  }

  /** Changes the picture. */
  takeRules(): PixelRule[] {
    const { width, height } = this.#image;
    const scale = this.#scale;
    const rows = { lines: height, length: width, along: 1, across: width };
    const columns = { lines: width, length: height, along: width, across: 1 };
    const bands = [...this.#takeBands(rows, (box) => box), ...this.#takeBands(columns, transposed)];
    const level = this.#thin(rows, findStrokes(this.#image, rows, this.#ink, MIN_RULE_PT * scale));
    const rules = [...bands.flatMap(getSides), ...level.map(({ rule }) => rule)];
    const joints = rules.map((rule) => growBox(rule, rule.thickness + JOINT_PT * scale));
    const meetsRule = (x: number, y: number) =>
      joints.some((joint) => intersects(joint, { x0: x, x1: x, top: y, bottom: y }));
    const standing = findStrokes(this.#image, columns, this.#ink, MIN_JOINING_RULE_PT * scale).filter(
      (stroke) =>
        getWidth(stroke) >= MIN_FREE_UPRIGHT_PT * scale ||
        (meetsRule(stroke.top, stroke.x0) && meetsRule(stroke.top, stroke.x1)),
    );
    const upright = this.#thin(columns, standing);
    for (const { stroke } of level) this.#erase(rows, stroke);
    for (const { stroke } of upright) this.#erase(columns, stroke);
    return [...rules, ...upright.map(({ rule }) => ({ ...rule, ...transposed(rule) }))];
  }

  /** The strokes that are thin and clear of other ink for most of their length. */
  #thin(axis: Axis, strokes: Stroke[]): { stroke: Stroke; rule: PixelRule }[] {
    const thickest = Math.ceil(MAX_RULE_THICKNESS_PT * this.#scale);
    return strokes.flatMap((stroke) => {
      const depths = stroke.runs.flatMap((run) => this.#depths(axis, run, thickest + 1)).sort((a, b) => a - b);
      const thickness = depths[depths.length >> 1];
      const clear = depths[Math.floor(depths.length * MIN_CLEAR_RATIO)] <= thickness + Math.ceil(this.#scale / 2);
      if (thickness > thickest || !clear) return [];
      const middle = (stroke.top + stroke.bottom) / 2;
      return [{ stroke, rule: { x0: stroke.x0, top: middle, x1: stroke.x1, bottom: middle, thickness } }];
    });
  }

  /** How far the ink reaches across a run, at every point along it. */
  #depths({ along, across }: Axis, { x0, x1, top }: Box, most: number): number[] {
    const { data } = this.#image;
    const depths: number[] = [];
    for (let x = x0; x < x1; x += Math.ceil(this.#scale)) {
      const at = top * across + x * along;
      let [before, after] = [0, 0];
      while (before < most && data[at - (before + 1) * across] < this.#ink) before++;
      while (after < most && data[at + (after + 1) * across] < this.#ink) after++;
      depths.push(before + 1 + after);
    }
    return depths;
  }

  #erase({ along, across, lines }: Axis, { runs }: Stroke): void {
    const { data } = this.#image;
    for (const { x0, x1, top } of runs) {
      // A line's blurred edges go too.
      for (let y = Math.max(0, top - 1); y <= Math.min(lines - 1, top + 1); y++) {
        for (let x = x0; x < x1; x++) data[y * across + x * along] = this.#paper;
      }
    }
  }

  #takeBands(axis: Axis, inPicture: (box: Box) => Box): Box[] {
    const bands: Box[] = [];
    const strokes = findStrokes(this.#image, axis, this.#ink, MIN_RULE_PT * this.#scale);
    for (const stroke of strokes.sort((a, b) => getArea(b) - getArea(a))) {
      if (bands.some((band) => containsCentre(band, inPicture(stroke)))) continue;
      const box = this.#extendOverText(axis, stroke);
      if (getHeight(box) < MIN_BAND_HEIGHT_PT * this.#scale) continue;
      if (this.#measureInkRatio(axis, box) < MIN_BAND_FILL) continue;
      bands.push(inPicture(box));
      this.#bleach(inPicture(box));
    }
    return bands;
  }

  /** Light text cuts the runs of a dark cell short, so its stroke may be only the part above or below that text. */
  #extendOverText(axis: Axis, { x0, top, x1, bottom }: Box): Box {
    const isDark = (y: number): boolean =>
      y >= 0 && y < axis.lines && this.#measureInkRatio(axis, { x0, top: y, x1, bottom: y + 1 }) >= MIN_TEXT_ROW_FILL;
    const box = { x0, top, x1, bottom };
    while (isDark(box.top - 1)) box.top--;
    while (isDark(box.bottom)) box.bottom++;
    // Dark text that stands on a rule is dense too, but no solid line follows it.
    const isSolid = (y: number): boolean =>
      this.#measureInkRatio(axis, { x0, top: y, x1, bottom: y + 1 }) >= MIN_EDGE_ROW_FILL;
    while (box.top < top && !isSolid(box.top)) box.top++;
    while (box.bottom > bottom && !isSolid(box.bottom - 1)) box.bottom--;
    return box;
  }

  #measureInkRatio({ along, across }: Axis, box: Box): number {
    const { data } = this.#image;
    let count = 0;
    for (let y = box.top; y < box.bottom; y++)
      for (let x = box.x0; x < box.x1; x++) if (data[y * across + x * along] < this.#ink) count++;
    return count / getArea(box);
  }

  /** Turns a band's ground and its blurred rim into paper, and its text, light or dark, into ink. */
  #bleach(band: Box): void {
    const { data, width } = this.#image;
    const inner = growBox(band, -Math.ceil(RIM_PT * this.#scale));
    const [darkest, ground, lightest] = [0.01, 0.5, 0.99].map((quantile) =>
      getBrightnessAt(quantile, this.#image, inner),
    );
    const text = ground < DARK_GROUND || lightest - ground > ground - darkest ? WHITE : 0;
    const toned = (tone: number): number => this.#paper * Math.min(1, (tone - text) / (ground - text || 1));
    const tones = new Uint8ClampedArray(WHITE + 1).map((_, tone) => toned(tone));
    for (let y = band.top; y < band.bottom; y++) {
      for (let x = band.x0, at = y * width + x; x < band.x1; x++, at++) {
        data[at] = containsPoint(inner, x, y) ? tones[data[at]] : this.#paper;
      }
    }
  }
}

const transposed = ({ x0, top, x1, bottom }: Box): Box => ({ x0: top, top: x0, x1: bottom, bottom: x1 });

const getSides = ({ x0, top, x1, bottom }: Box): PixelRule[] => [
  { x0, top, x1, bottom: top, thickness: 1 },
  { x0, top: bottom, x1, bottom, thickness: 1 },
  { x0, top, x1: x0, bottom, thickness: 1 },
  { x0: x1, top, x1, bottom, thickness: 1 },
];
