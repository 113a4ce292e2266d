// What each content operator does. Small functions in a table are each optimised once, when they become hot;
// one large switch would be optimised again for every operator that a new document brings.
import { UNKNOWN_COLOR } from '../../../model/page.ts';
import { KEPT_COST } from '../syntax/lexer.ts';
import type { Canvas } from './canvas.ts';
import { CMYK, type ColorSpace, GRAY, RGB } from './colors.ts';
import { readInlineImage } from './inline-image.ts';
import { CLOSED, EVEN_ODD, FILL, STROKE } from './path-painter.ts';
import { getOperatorKey, OPERATOR_KEYS } from './scanner.ts';

export interface Operator {
  /** How many numbers it takes. They are at the start of `n`. */
  arity: number;
  run(canvas: Canvas, n: Float64Array): void;
}

const taking = (arity: number, run: Operator['run']): Operator => ({ arity, run });
const painting = (how: number): Operator => taking(0, (canvas) => canvas.paintPath(how));

type NumberField = 'lineWidth' | 'characterSpacing' | 'wordSpacing' | 'leading' | 'rise';
const setting = (field: NumberField): Operator =>
  taking(1, ({ state }, n) => {
    state[field] = n[0];
  });

const filling = (space: ColorSpace): Operator =>
  taking(space.components, ({ state }, n) => {
    state.fillSpace = space;
    state.fill = space.toColor(n);
  });

const stroking = (space: ColorSpace): Operator =>
  taking(space.components, ({ state }, n) => {
    state.strokeSpace = space;
    state.stroke = space.toColor(n);
  });

const clipping = taking(0, ({ paths }) => {
  paths.willClip = true;
});

function showOnNextLine(canvas: Canvas): void {
  canvas.text.nextLine(0, -canvas.state.leading);
  canvas.showText();
}

const BY_NAME: Record<string, Operator> = {
  // Graphics state
  q: taking(0, (canvas) => canvas.save()),
  Q: taking(0, (canvas) => canvas.restoreTo(canvas.depth - 1)),
  cm: taking(6, ({ state }, n) => state.concatenate(n[0], n[1], n[2], n[3], n[4], n[5])),
  w: setting('lineWidth'),
  J: taking(1, ({ state }, n) => {
    state.lineCap = n[0] & 3;
  }),
  j: taking(1, ({ state }, n) => {
    state.lineJoin = n[0] & 3;
  }),
  d: taking(0, (canvas, n) => {
    const count = canvas.operands.numberCount - 1;
    if (count >= 0) canvas.setDash(n, count, n[count]);
  }),
  gs: taking(0, (canvas) => {
    const parameters = canvas.resources.findDict('ExtGState', canvas.operands.name);
    if (parameters !== null) canvas.setParameters(parameters);
  }),

  // Colour
  g: filling(GRAY),
  G: stroking(GRAY),
  rg: filling(RGB),
  RG: stroking(RGB),
  k: filling(CMYK),
  K: stroking(CMYK),
  cs: taking(0, ({ state, resources, operands }) => {
    state.fillSpace = resources.colorSpace(operands.name);
    state.fill = state.fillSpace.initial;
  }),
  CS: taking(0, ({ state, resources, operands }) => {
    state.strokeSpace = resources.colorSpace(operands.name);
    state.stroke = state.strokeSpace.initial;
  }),
  scn: taking(0, ({ state, operands }, n) => {
    state.fill = readColor(state.fillSpace, n, operands.numberCount);
  }),
  SCN: taking(0, ({ state, operands }, n) => {
    state.stroke = readColor(state.strokeSpace, n, operands.numberCount);
  }),

  // Paths
  m: taking(2, ({ paths, state }, n) => paths.moveTo(state, n[0], n[1])),
  l: taking(2, ({ paths, state }, n) => paths.lineTo(state, n[0], n[1])),
  c: taking(6, ({ paths, state }, n) => paths.curveTo(state, n, 0, 2, 4)),
  v: taking(4, ({ paths, state }, n) => paths.curveTo(state, n, -1, 0, 2)),
  y: taking(4, ({ paths, state }, n) => paths.curveTo(state, n, 0, 2, 2)),
  re: taking(4, ({ paths, state }, n) => paths.rectangle(state, n[0], n[1], n[2], n[3])),
  h: taking(0, ({ builder }) => builder.path.close()),
  S: painting(STROKE),
  s: painting(STROKE | CLOSED),
  f: painting(FILL),
  F: painting(FILL),
  'f*': painting(FILL | EVEN_ODD),
  B: painting(FILL | STROKE),
  'B*': painting(FILL | STROKE | EVEN_ODD),
  b: painting(FILL | STROKE | CLOSED),
  'b*': painting(FILL | STROKE | CLOSED | EVEN_ODD),
  n: painting(0),
  W: clipping,
  'W*': clipping,
  sh: taking(0, (canvas) => canvas.paintShading()),

  // Text
  BT: taking(0, ({ text }) => text.setMatrix(1, 0, 0, 1, 0, 0)),
  ET: taking(0, ({ text, state }) => {
    if (text.clips) state.shapedClip = true;
    text.clips = false;
  }),
  Tc: setting('characterSpacing'),
  Tw: setting('wordSpacing'),
  TL: setting('leading'),
  Ts: setting('rise'),
  Tz: taking(1, ({ state }, n) => {
    state.horizontalScale = n[0] / 100;
  }),
  Tr: taking(1, ({ state }, n) => {
    if (n[0] >= 0 && n[0] <= 7) state.renderMode = n[0] | 0;
  }),
  Tf: taking(1, ({ state, resources, operands }, n) => {
    state.font = resources.font(operands.name);
    state.fontSize = n[0];
  }),
  Td: taking(2, ({ text }, n) => text.nextLine(n[0], n[1])),
  TD: taking(2, ({ text, state }, n) => {
    state.leading = -n[1];
    text.nextLine(n[0], n[1]);
  }),
  Tm: taking(6, ({ text }, n) => text.setMatrix(n[0], n[1], n[2], n[3], n[4], n[5])),
  'T*': taking(0, ({ text, state }) => text.nextLine(0, -state.leading)),
  Tj: taking(0, (canvas) => canvas.showText()),
  TJ: taking(0, (canvas) => canvas.showText()),
  "'": taking(0, showOnNextLine),
  '"': taking(2, (canvas, n) => {
    canvas.state.wordSpacing = n[0];
    canvas.state.characterSpacing = n[1];
    showOnNextLine(canvas);
  }),

  // Images, forms and marked content
  Do: taking(0, (canvas) => canvas.runner.drawXObject(canvas.operands.name)),
  BI: taking(0, (canvas) => {
    canvas.cost += 4 * KEPT_COST;
    const image = readInlineImage(canvas.operands.lexer, canvas.resources);
    if (image === null) canvas.damaged = true;
    else canvas.drawImage(image);
  }),
  BMC: taking(0, (canvas) => canvas.beginSequence(canvas.operands.name, null)),
  BDC: taking(0, (canvas) => {
    const { name, earlierName, dict } = canvas.operands;
    if (dict !== null) canvas.beginSequence(name, dict);
    else canvas.beginSequence(earlierName, canvas.resources.findDict('Properties', name));
  }),
  EMC: taking(0, (canvas) => canvas.endSequence()),
};

/** Too few numbers mean a pattern, or a space that was never set. */
const readColor = (space: ColorSpace, n: Float64Array, count: number): number =>
  count === space.components ? space.toColor(n) : UNKNOWN_COLOR;

/** The first operator does nothing, and stands for all that are unknown or do not matter here. */
export const OPERATORS: readonly Operator[] = [taking(0, () => {}), ...Object.values(BY_NAME)];

/** The index in OPERATORS for each key that the scanner gives. */
export const OPERATOR_INDEX = new Uint8Array(OPERATOR_KEYS);
for (const [i, name] of Object.keys(BY_NAME).entries()) OPERATOR_INDEX[getOperatorKey(name)] = i + 1;
