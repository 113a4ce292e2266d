// Collects what is drawn on a page, and writes it as PDF operators in the manner that `traits` selects.
import { BLACK } from '../content/colors.mjs';
import { getGlyph } from '../fonts.mjs';
import { rotatePoint } from './text.mjs';

const formatNumbers = (...values) => values.map((value) => Math.round(value * 1000) / 1000).join(' ');

function encodeText(text, fontName) {
  if (!fontName) throw new Error(`No standard font has a glyph for "${text}"`);
  return Array.from(text, (character) => getGlyph(fontName, character).code.toString(16).padStart(2, '0')).join('');
}

export class Canvas {
  /** Each is the lines of one block. */
  textGroups = [];
  fills = [];
  rules = [];
  paths = [];
  /** The extent of the text of each element and cell. */
  boxes = new Map();

  addText(lines) {
    this.textGroups.push(lines);
  }

  addFill(box, color) {
    this.fills.push({ box, color });
    return this.fills.at(-1);
  }

  addRule(box, width = 0.5, color = BLACK) {
    this.rules.push({ box, width, color });
  }

  addPath(points, color = BLACK) {
    this.paths.push({ points, color });
  }

  addFrame([x0, top, x1, bottom]) {
    this.addPath([
      [x0, top],
      [x1, top],
      [x1, bottom],
      [x0, bottom],
      [x0, top],
    ]);
  }

  append(other) {
    for (const key of ['textGroups', 'fills', 'rules', 'paths']) this[key].push(...other[key]);
    for (const [item, box] of other.boxes) this.boxes.set(item, box);
  }

  #writeText(random, { page, font }, traits) {
    let lines = (traits.blockOrder === 'shuffled' ? random.shuffle(this.textGroups) : this.textGroups).flat();
    if (traits.blockOrder === 'line')
      lines = lines.toSorted((a, b) => Math.round(a.y - b.y) || a.runs[0].x - b.runs[0].x);
    const operators = [];
    let previous;
    for (const line of lines)
      for (const run of line.runs) {
        const color = line.color ?? BLACK;
        const state = `${formatNumbers(...color)} rg /${run.fontName} ${formatNumbers(run.size)} Tf`;
        const y = line.y - run.rise;
        const unit = run.size * font.stretch;
        const spaceWidth = (getGlyph(run.fontName ?? 'Courier', ' ').width ?? 0) * unit;
        const isSameLine = previous?.line === line;
        let gap = run.x - previous?.end;
        const isJoined =
          previous?.state === state &&
          previous.y === y &&
          gap > -0.01 &&
          traits.spacing !== 'positioned' &&
          (isSameLine || (traits.joinsLines && !line.angle && !previous.line.angle));
        const hex = encodeText(run.text, run.fontName);
        if (isJoined) {
          const isPadded = traits.isPadded && run.fontName.startsWith('Courier');
          const spaceCount = isPadded
            ? Math.floor(gap / spaceWidth + 0.01)
            : traits.spacing === 'spaces' && isSameLine && gap > spaceWidth * 0.9
              ? 1
              : 0;
          gap -= spaceCount * spaceWidth;
          operators.push(
            `${Math.abs(gap) > 0.005 ? formatNumbers((-1000 * gap) / unit) : ''}<${'20'.repeat(spaceCount)}${hex}>`,
          );
        } else {
          const [x, top] = rotatePoint(line, run.x, y);
          const [cos, sin] = [
            Math.cos(((line.angle ?? 0) * Math.PI) / 180),
            Math.sin(((line.angle ?? 0) * Math.PI) / 180),
          ];
          operators.push(
            `${previous ? ']TJ\n' : ''}${previous?.state === state ? '' : state} ${formatNumbers(cos, sin, -sin, cos, x, page.height - top)} Tm[<${hex}>`,
          );
        }
        const hasTrailingSpace = traits.hasTrailingSpaces && run === line.runs.at(-1);
        if (hasTrailingSpace) operators.push('<20>');
        previous = { state, y, line, end: run.x + run.width + (hasTrailingSpace ? spaceWidth : 0) };
      }
    return previous ? `BT ${formatNumbers(font.stretch * 100)} Tz ${operators.join('')}]TJ ET` : '';
  }

  toOperators(random, style, traits) {
    const { height } = style.page;
    const writeFill = ({ box: [x0, top, x1, bottom], color }) =>
      `${formatNumbers(...color)} rg ${formatNumbers(x0, height - bottom, x1 - x0, bottom - top)} re f`;
    const writePath = ({ points, color, width = 0.6 }) =>
      `${formatNumbers(...color)} RG ${width} w ${points.map(([x, y], index) => `${formatNumbers(x, height - y)} ${index ? 'l' : 'm'}`).join(' ')} S`;
    const writeRule = ({ box: [x0, top, x1, bottom], width, color }) =>
      traits.hasFilledRules
        ? writeFill({ box: [x0 - width / 2, top - width / 2, x1 + width / 2, bottom + width / 2], color })
        : writePath({
            points: [
              [x0, top],
              [x1, bottom],
            ],
            color,
            width,
          });
    return [
      ...this.fills.map(writeFill),
      ...this.rules.map(writeRule),
      ...this.paths.map(writePath),
      this.#writeText(random, style, traits),
    ].join('\n');
  }
}
