// Typesets elements in a `frame`: `{ left, top, width, bottom, canContinue }`. Each layout function draws on `canvas`
// and returns `{ element, bottom, remainder? }`, where `element` is the part that was drawn, or null if none fits.
import { computeChildWidths } from '../content/elements.mjs';
import { deriveFont, measureText, shapeWords } from '../fonts.mjs';
import { Canvas } from './canvas.mjs';
import { layoutTable } from './table.mjs';
import {
  breakLines,
  computeTextBox,
  getBaselineOffset,
  getLineEnd,
  joinLines,
  placeLeader,
  placeLine,
  placeText,
} from './text.mjs';

function addBlock(canvas, element, lines) {
  canvas.addText(lines);
  if (lines.length > 0) canvas.boxes.set(element, computeTextBox(lines));
}

function layoutText({ style }, canvas, source, frame) {
  const font = deriveFont(style.font, source);
  const { size } = style.font;
  const { align, color, marker, tail, leading = style.leading } = source;
  const markerLeft = frame.left + source.left * size;
  const x =
    markerLeft + (marker ? Math.max(source.markerWidth * size, measureText(marker, font).max + 0.35 * size) : 0);
  const right = frame.left + frame.width;
  const width = right - x - (tail ? measureText(tail, font).max + size : 0);
  const isHyphenated = style.isHyphenated && source.canSplit;
  const lines =
    source.remainingLines ??
    breakLines(shapeWords(source.text, font), font, width, { indent: source.indent * size, isHyphenated });
  const pitch = font.size * leading;
  const count = Math.min(lines.length, Math.floor((frame.bottom - frame.top) / pitch));
  const isSplit = count < lines.length;
  if (isSplit && !(source.canSplit && frame.canContinue && count >= 2)) return null;
  const element = isSplit || source.remainingLines ? { ...source, text: joinLines(lines.slice(0, count)) } : source;
  const y = frame.top + getBaselineOffset(font, leading);
  const placed = lines
    .slice(0, count)
    .map((line, index) =>
      placeLine(line, font, { x, y: y + index * pitch, width, align, color, isLast: index === lines.length - 1 }),
    );
  if (tail) {
    const last = placed.at(-1);
    const [end] = placeText(tail, font, { x: right, y: last.y, align: 'right' });
    placed.push(
      ...(source.leader ? placeLeader(source.leader, font, getLineEnd(last) + 2, end.runs[0].x - 2, last.y) : []),
      end,
    );
  }
  addBlock(canvas, element, [...(marker ? placeText(marker, font, { x: markerLeft, y, color }) : []), ...placed]);
  const remainder = isSplit ? { ...source, remainingLines: lines.slice(count), continues: true, before: 0 } : undefined;
  return { element, bottom: frame.top + count * pitch, remainder };
}

function layoutCode({ style }, canvas, element, frame) {
  const font = deriveFont(style.font, { family: 'mono', scale: element.scale });
  const placeWord = ({ 0: word, index }, row) =>
    placeText(word, font, {
      x: frame.left + index * font.size * font.stretch * 0.6,
      y: frame.top + (row * 1.2 + 0.9) * font.size,
    })[0];
  const lines = element.lines
    .map((line, row) => Array.from(line.matchAll(/\S+/g), (match) => placeWord(match, row)))
    .filter((words) => words.length > 0);
  addBlock(
    canvas,
    element,
    lines.map((words) => ({ ...words[0], runs: words.flatMap(({ runs }) => runs) })),
  );
  return { element, bottom: frame.top + element.lines.length * 1.2 * font.size };
}

function layoutDrawing({ style }, canvas, element, frame) {
  const [left, top] = [frame.left + (frame.width - element.width) / 2, frame.top];
  const lines = [];
  for (const {
    text,
    x,
    y,
    size,
    align,
    angle,
    family = style.tableFamily,
    points,
    color,
    box,
    fill,
    isStroked,
  } of element.shapes) {
    if (text)
      lines.push(
        ...placeText(
          text,
          { family, size, stretch: style.font.stretch },
          { x: left + x, y: top + y, align, angle, color },
        ),
      );
    if (points)
      canvas.addPath(
        points.map((point) => [left + point[0], top + point[1]]),
        color,
      );
    const pageBox = box?.map((value, side) => value + (side % 2 ? top : left));
    if (fill) canvas.addFill(pageBox, fill);
    if (isStroked) canvas.addFrame(pageBox);
  }
  addBlock(canvas, element, lines);
  return { element, bottom: top + element.height };
}

function layoutRule(_context, canvas, element, { left, top, width }) {
  canvas.addRule([left, top, left + width * element.ratio, top]);
  return { element, bottom: top + 0.5 };
}

function layoutColumns(context, canvas, element, frame) {
  const { size } = context.style.font;
  const padding = element.padding * size;
  let left = frame.left;
  const children = computeChildWidths(element, frame.width, size).map((width, index) => {
    const child = {
      left,
      right: left + width + 2 * padding,
      stack: layoutStack(context, element.children[index], {
        left: left + padding,
        top: frame.top + padding,
        width,
        bottom: frame.bottom - padding,
      }),
    };
    left = child.right + element.gap * size;
    return child;
  });
  if (children.some(({ stack }) => !stack)) return null;
  const bottom = Math.max(...children.map(({ stack }) => stack.bottom)) + padding;
  for (const child of children) {
    if (element.fill) canvas.addFill([child.left, frame.top, child.right, bottom], element.fill);
    if (element.isFramed) canvas.addFrame([child.left, frame.top, child.right, bottom]);
    canvas.append(child.stack.canvas);
  }
  return { element: { ...element, children: children.map(({ stack }) => stack.elements) }, bottom };
}

const LAYOUT_FUNCTIONS = {
  text: layoutText,
  code: layoutCode,
  drawing: layoutDrawing,
  rule: layoutRule,
  columns: layoutColumns,
  table: layoutTable,
};
/** The height that a table leaves for each caption or note after it. */
const NOTE_HEIGHT_EM = 3;

/** Typesets `elements` one under another. Returns `{ canvas, elements, bottom, remainder }`, or null if they do not fit. */
export function layoutStack(context, elements, frame) {
  const { size } = context.style.font;
  const stack = { canvas: new Canvas(), elements: [], bottom: frame.top, remainder: [] };
  for (const [index, element] of elements.entries()) {
    const following = elements.slice(index + 1);
    const reserved = element.type === 'table' ? Math.min(2, following.length) * NOTE_HEIGHT_EM * size : 0;
    const canvas = new Canvas();
    const result = LAYOUT_FUNCTIONS[element.type](context, canvas, element, {
      ...frame,
      top: stack.bottom + element.before * size,
      bottom: frame.bottom - reserved,
    });
    if (!result || result.bottom > frame.bottom) {
      const isBreakable = element.kind === 'list-item' || element.role === 'contents' || element.role === 'reference';
      return frame.canContinue && isBreakable && index > 1 ? { ...stack, remainder: elements.slice(index) } : null;
    }
    stack.canvas.append(canvas);
    stack.elements.push(result.element);
    stack.bottom = result.bottom + element.after * size;
    if (result.remainder) return { ...stack, remainder: [result.remainder, ...following] };
  }
  return stack;
}
