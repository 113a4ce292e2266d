// Scores each short block as a heading, from its page alone. The document pass decides.
import { addFeature, addFlag, TreeModel } from '../../scoring/tree-model.ts';
import weights from '../../scoring/weights/heading-block.ts';
import {
  BLANK,
  CONNECTOR,
  DIGIT,
  getCharacterClass,
  getClassAt,
  isLetterClass,
  LOWER_CASE,
  OPERATOR,
  PERIOD,
  UPPER_CASE,
} from '../../text/character-classes.ts';
import { type BlockBuilder, getLastLine, getText, type LayoutNode } from '../block-builder.ts';
import type { BodyTextStyle } from '../body-style.ts';
import { isBullet } from '../markers.ts';
import { parseNumbering } from '../numbering.ts';
import { isSameSize, type StyledLine } from '../styled-line.ts';
import { classifySectionName } from './section-names.ts';

const MAX_LINE_COUNT = 5;
const MAX_LENGTH = 220;
/** Of a heading in the style of the body text. */
const MAX_PLAIN_LENGTH = 90;
const MIN_SIZE_RATIO = 0.7;
/** Words up to this length are in lower case in a title too. */
const MAX_MINOR_WORD_LENGTH = 3;
/** Blocks further than this from a candidate are not compared with it, which keeps a page's cost linear. */
const MAX_COMPARED_DISTANCE = 20;
/** Larger text up to this length may be a logo or a number, and does not outrank a title. */
const MAX_LOGO_LENGTH = 14;
const KIND_ORDER = ['paragraph', 'list-item', 'code', 'formula', 'table', 'figure', 'caption'];

const model = new TreeModel('heading-block', weights);

export function scoreHeadings(nodes: readonly LayoutNode[], body: BodyTextStyle, pageHeight: number): void {
  for (let index = 0; index < nodes.length; index++) {
    const node = nodes[index];
    if (node.isFloat || node.headingScore > 0 || !isCandidate(node, body)) continue;
    addTextFeatures(getText(node));
    addStyleFeatures(node, body);
    addPositionFeatures(node, pageHeight);
    addPreviousFeatures(node, index > 0 ? nodes[index - 1] : null);
    addNextFeatures(node, index + 1 < nodes.length ? nodes[index + 1] : null);
    addPageFeatures(node, nodes, index);
    node.headingScore = model.score(node, null);
  }
}

function isCandidate(builder: BlockBuilder, body: BodyTextStyle): boolean {
  const { kind, lines, marker } = builder;
  const first = lines[0];
  if (lines.length > MAX_LINE_COUNT || getMaxSize(first) < MIN_SIZE_RATIO * body.size) return false;
  if (kind === 'list-item' ? isBullet(marker ?? '') && !first.bold : kind !== 'paragraph' && !isLoneLine(builder))
    return false;
  let length = 0;
  for (let i = 0; i < lines.length; i++) {
    if (lines[i].leadsToPage || lines[i].ranges[0].run.style.annotation) return false;
    length += lines[i].text.length;
  }
  const isPlain = first.main.font === body.font && isSameSize(first, body) && first.main.color === body.color;
  if (!isPlain || first.bold || body.characters === 0) return length <= MAX_LENGTH;
  return length <= MAX_PLAIN_LENGTH && getClassAt(first.text, 0) !== LOWER_CASE;
}

/** A line of code may be a heading in a monospace face, and a bold formula one with a symbol in it. */
const isLoneLine = ({ kind, lines }: BlockBuilder): boolean =>
  lines.length === 1 && (kind === 'code' || (kind === 'formula' && lines[0].bold));

/** Small capitals are set smaller than their initials. */
const getMaxSize = ({ ranges }: StyledLine): number => ranges[ranges.length - 1].size;

const hasSameStyle = (a: StyledLine, b: StyledLine): boolean =>
  a.main.font === b.main.font && a.main.color === b.main.color && a.bold === b.bold && isSameSize(a, b);

const classCounts = new Int32Array(BLANK + 1);

function addTextFeatures(text: string): void {
  const numbering = parseNumbering(text);
  const words = numbering === null ? text : text.slice(numbering.length);
  classCounts.fill(0);
  let lowerCaseWordCount = 0;
  for (let i = 0, wordStart = 0; i < words.length; i++) {
    const characterClass = getCharacterClass(words.charCodeAt(i));
    classCounts[characterClass]++;
    if (characterClass === BLANK) wordStart = i + 1;
    else if (i - wordStart === MAX_MINOR_WORD_LENGTH && getClassAt(words, wordStart) === LOWER_CASE)
      lowerCaseWordCount++;
  }
  let letterCount = 0;
  for (let i = LOWER_CASE; isLetterClass(i); i++) letterCount += classCounts[i];
  addFeature('numberingRank', numbering === null ? Number.NaN : numbering.rank);
  addFeature('numberLength', text.length - words.length);
  addFeature('sectionName', classifySectionName(words));
  addFeature('length', words.length);
  addFeature('spaceCount', classCounts[BLANK]);
  addFeature('letterCount', letterCount);
  addFeature('letterRatio', letterCount / (words.length - classCounts[BLANK]));
  addFeature('capitalRatio', classCounts[UPPER_CASE] / (letterCount || 1));
  addFeature('lowerCaseWordCount', lowerCaseWordCount);
  addFeature('digitCount', classCounts[DIGIT]);
  addFeature('periodCount', classCounts[PERIOD]);
  addFeature('commaCount', classCounts[CONNECTOR]);
  addFeature('operatorCount', classCounts[OPERATOR]);
  addFeature('firstClass', getClassAt(words, 0));
  addFeature('lastClass', words.endsWith('?') ? 0 : getClassAt(words, -1));
}

function addStyleFeatures(builder: BlockBuilder, body: BodyTextStyle): void {
  const { lines } = builder;
  const first = lines[0];
  let length = 0;
  let plainLength = 0;
  let boldLength = 0;
  let scriptCount = 0;
  for (let i = 0; i < lines.length; i++) {
    const { spans } = lines[i].shown;
    for (let j = 0; j < spans.length; j++) {
      const span = spans[j];
      length += span.text.length;
      if (span.bold) boldLength += span.text.length;
      else if (span.font === body.font && span.color === body.color) plainLength += span.text.length;
      if (span.script !== null) scriptCount++;
    }
  }
  addFeature('kind', KIND_ORDER.indexOf(builder.kind));
  addFeature('lineCount', lines.length);
  addFeature('size', first.size);
  addFeature('sizeRatio', first.size / body.size);
  addFeature('maxSizeRatio', getMaxSize(first) / body.size);
  addFeature('boldRatio', boldLength / length);
  addFeature('plainRatio', plainLength / length);
  addFeature('spanCount', first.shown.spans.length);
  addFeature('scriptCount', scriptCount);
  addFlag('isItalic', first.italic);
  addFlag('isMonospace', first.monospace && !body.isMonospace);
  addFlag('hasOwnColor', first.main.color !== body.color);
  addFlag('hasLineBreak', first.shown.join === 'break');
  addFlag('isBodyBold', body.bold);
  addFeature('bodyCharacterCount', body.characters);
}

function addPositionFeatures({ lines, column, top }: BlockBuilder, pageHeight: number): void {
  const { start, end, size, widestGap, tabbed } = lines[0];
  addFeature('indent', (start - column.start) / size);
  addFeature('rightMargin', (column.end - end) / size);
  addFeature('centerOffset', Math.abs(start + end - column.start - column.end) / size);
  addFeature('columnWidth', (column.end - column.start) / size);
  addFeature('widestGap', widestGap / size);
  addFlag('isTabbed', tabbed);
  addFeature('top', top / pageHeight);
}

function addPreviousFeatures(builder: BlockBuilder, previous: LayoutNode | null): void {
  const first = builder.lines[0];
  const text = previous === null || previous.isFloat ? null : previous;
  const line = text === null ? null : getLastLine(text);
  addFeature('spaceAbove', previous === null ? Number.NaN : (builder.top - previous.bottom) / first.size);
  addFeature('previousKind', previous === null ? Number.NaN : KIND_ORDER.indexOf(previous.kind));
  addFeature('previousLineCount', text === null ? 0 : text.lines.length);
  addFeature('previousSizeRatio', line === null ? Number.NaN : line.size / first.size);
  addFeature('previousLastClass', line === null ? Number.NaN : getClassAt(line.text, -1));
  addFeature('previousIndent', text === null ? Number.NaN : (text.lines[0].start - first.start) / first.size);
  addFlag('previousHasSameStyle', line !== null && hasSameStyle(line, first));
}

function addNextFeatures(builder: BlockBuilder, next: LayoutNode | null): void {
  const { start, end, size } = builder.lines[0];
  const text = next === null || next.isFloat ? null : next;
  const line = text === null ? null : text.lines[0];
  addFeature('spaceBelow', next === null ? Number.NaN : (next.top - builder.bottom) / size);
  addFeature('nextKind', next === null ? Number.NaN : KIND_ORDER.indexOf(next.kind));
  addFeature('nextLineCount', text === null ? 0 : text.lines.length);
  addFeature('nextLength', line === null ? Number.NaN : line.text.length);
  addFeature('nextSizeRatio', line === null ? Number.NaN : line.size / size);
  addFeature('nextFirstClass', line === null ? Number.NaN : getClassAt(line.text, 0));
  addFeature('nextIndent', line === null ? Number.NaN : (line.start - start) / size);
  addFeature('nextCenterOffset', line === null ? Number.NaN : Math.abs(line.start + line.end - start - end) / size);
  addFlag('nextIsBold', line?.bold === true);
  addFlag('nextLeadsToPage', line?.leadsToPage === true);
  addFlag('nextHasSameStyle', line !== null && hasSameStyle(line, builder.lines[0]));
}

function addPageFeatures(builder: BlockBuilder, nodes: readonly LayoutNode[], index: number): void {
  const first = builder.lines[0];
  let sameStyleLineCount = 0;
  let largerCount = 0;
  let besideCount = 0;
  let maxLineCountBefore = 0;
  let distanceToProse = Number.NaN;
  const from = Math.max(0, index - MAX_COMPARED_DISTANCE);
  for (let i = Math.min(nodes.length - 1, index + MAX_COMPARED_DISTANCE); i >= from; i--) {
    const node = nodes[i];
    if (i === index || node.isFloat) continue;
    const line = node.lines[0];
    if (hasSameStyle(line, first)) sameStyleLineCount += node.lines.length;
    else if (line.size > first.size && !isSameSize(line, first) && line.text.length > MAX_LOGO_LENGTH) largerCount++;
    if (node.lines.length === 1 && Math.abs(line.baseline - first.baseline) < first.size / 2) besideCount++;
    if (i < index) maxLineCountBefore = Math.max(maxLineCountBefore, node.lines.length);
    else if (node.lines.length > 1 && node.lines[0].shown.join !== 'break') distanceToProse = i - index;
  }
  addFeature('sameStyleLineCount', sameStyleLineCount);
  addFeature('largerCount', largerCount);
  addFeature('besideCount', besideCount);
  addFeature('maxLineCountBefore', maxLineCountBefore);
  addFeature('distanceToProse', distanceToProse);
  addFeature('index', index);
  addFeature('blockCount', nodes.length);
}
