// Scores the rows near the top and the bottom of a layer as page headers and footers, from their page alone.
// Sideways text in a side margin is at the top or the bottom of its own frame, so it needs no rules of its own.
import { type Box, computeEnclosingBox } from '../../model/box.ts';
import { addFeature, addFlag, DECISIVE_LOG_ODDS, TreeModel } from '../scoring/tree-model.ts';
import weights from '../scoring/weights/margin-row.ts';
import { BLANK, COLON, DIGIT, getCharacterClass, getClassAt, UPPER_CASE } from './character-classes.ts';
import { findLabel } from './labels.ts';
import { getLineText } from './lines.ts';
import { hasYear, isPageNumber } from './predicates.ts';
import { isBold } from './spans.ts';
import { LARGER_TYPE_RATIO, type TextLayer, type TextRange } from './text-layer.ts';

export interface MarginRow {
  /** Its index in `TextLayer.rows`. */
  readonly index: number;
  readonly ranges: readonly TextRange[];
  readonly isFooter: boolean;
  /** Points from the edge of the page to its baseline. */
  readonly depth: number;
  /** The log-odds that it is a page header or footer. */
  score: number;
}

const MAX_ROW_COUNT = 7;
/** Of the page's height. Only a page number may lie further in, as on a page that is half empty. */
const MAX_DEPTH_RATIO = 0.25;
/** The rows inside one that scores under this are not scored. */
const MIN_OUTER_SCORE = -3;
/** The gaps of this many rows further in are features, since a header may have several rows. */
const LOOKAHEAD_ROW_COUNT = 4;
/** An outermost row this far from the next scores at least enough for repetition on other pages to outweigh. */
const MIN_DETACHED_GAP_EM = 2;
const MIN_DETACHED_SCORE = -4;
const MAX_MARK_LENGTH = 3;
const MIN_MARK_RISE_EM = 0.2;
const MAX_MARK_GAP_EM = 2;
/** A section number is a quad or a tab stop before its title; a page number is usually further from a running title. */
const MAX_SECTION_NUMBER_GAP_EM = 2.5;
const MAX_RULE_THICKNESS_PT = 3;
const MIN_RULE_LENGTH_PT = 100;
/** More paths than this are a map or a plot, and are not searched for rules. */
const MAX_SEARCHED_PATHS = 3000;

const IMPRINT =
  /©|www\.|https?:|doi\b|is[sb]n|copyright|rights reserved|\bvol(?:\b|ume)|et al\b|journal|download|licen[sc]e|publish|printed/i;
const CONTACT = /@|\b(?:t[eé]l|fax|phone)\b/i;
const DOCUMENT_NAME =
  /report|rapport|bericht|informe|contents|chapter|manual|confidential|\b(?:ltd|limited|inc)\b|報告|报告|書類/i;
const AMOUNT = /[$€£¥] ?\d|\d[.,]\d\d(?![\d./-])|\d,\d{3}|\d ?%|\b(?:total|due|balance|amount|sum)/i;
/** A label that makes data of the number after it, which may be in the next phrase. */
const DATUM =
  /^(?:(?:grand |sub-?)?totals?|balance|amount|invoice|order|account|date|summe|gesamt\w*|rechnung\w*|datum|facture|montant|übertrag|(?:carried|brought) forward)\b(?: (?:due|date|no|nr|number|payable|amount|to pay|(?:carried|brought) forward|ttc|ht))?\W*(?:$|[A-Z]{0,4}\W?\d)/i;
const NUMBERED_TITLE = /^\d{1,2}(?:\.\d{1,2})*\.? [A-ZÀ-ÞΑ-ΩА-Я]\D+$/;
const PAGE_LABEL =
  /^[-–—－[(|]? ?(\d{1,4}|[ivxlc]{1,6}|[IVX]{2,5}|(?:\d{1,2}|[A-Z]{1,2})-\d{1,3})(?: ?[-–—－\])|]| ?(?:\/|of) ?\d{1,4})?$|\b(?:[Pp]age|PAGE|[Pp][aá]gina|Seite):? (\d{1,4})\b/;

const model = new TreeModel('margin-row', weights);

/** `main` is the fullest layer of the page, and `em` its usual font size. Rows that are certainly text are left out. */
export function scoreMarginRows(layer: TextLayer, main: TextLayer, em: number): MarginRow[] {
  const scored: MarginRow[] = [];
  const { rows, frame } = layer;
  if (rows.length === 0 || frame.angle % 90 !== 0) return scored;
  const mainBox = computeEnclosingBox(main.phrases);
  const textBox = layer === main ? mainBox : frame.fromPage(main.frame.toPage(mainBox));
  const rules = findRulePositions(layer);
  const body = findLongest(main.rows[main.rows.length >> 1]);
  // On a page that starts or ends with a labelled value, the margins hold a sender or an account, unless they repeat.
  let isForm = false;
  for (let step = 1; step >= -1; step -= 2) {
    const first = step > 0 ? 0 : rows.length - 1;
    const scores: number[] = [];
    const headerCount = scored.length === 0 ? 0 : scored[scored.length - 1].index + 1;
    for (let count = 0; count < MAX_ROW_COUNT && count < rows.length; count++) {
      const index = first + step * count;
      const { baseline } = rows[index][0];
      const depth = step > 0 ? baseline : frame.height - baseline;
      const isInMargin = depth < MAX_DEPTH_RATIO * frame.height;
      if (!isInMargin && !(step < 0 && count === 0 && layer === main && isPageNumber(getLineText(rows[index])))) break;
      if (index < headerCount) break;
      addFlag('isFooter', step < 0);
      addFeature('outerRowCount', count);
      addFeature('depthRatio', depth / frame.height);
      addFeature('depthPt', depth);
      addFeature('layerRowCount', rows.length);
      addFeature('pageAspect', frame.width / frame.height);
      addFeature('mainGapEm', (step > 0 ? textBox.top - baseline : baseline - textBox.bottom) / em);
      addPositionFeatures(layer, index, step, textBox, rules, em);
      addBandFeatures(layer, index, step, count, em);
      addStyleFeatures(rows, index, step, body, em);
      addTextFeatures(rows[index]);
      addInnerRowFeatures(hasRow(rows, index + step) ? rows[index + step] : null);
      scores.push(model.score(rows[index], null));
      if (scores[count] < MIN_OUTER_SCORE) break;
    }
    poolScores(scores);
    let isInsideKeptRow = false;
    for (let count = 0; count < scores.length; count++) {
      const index = first + step * count;
      const row = rows[index];
      const isDetached = count === 0 && measureGap(rows, index, step) > MIN_DETACHED_GAP_EM * em;
      let score = isDetached ? Math.max(scores[count], MIN_DETACHED_SCORE) : scores[count];
      // Only repetition on other pages makes an artifact of a numbered heading, or of a row over a total or a footnote.
      if (score > 0 && layer === main && isNumberedHeading(row, body, em)) score = 0;
      if (score > 0 && isInsideKeptRow && !isPageNumber(getLineText(row))) score = 0;
      const hasDatum = row.some(isDatum);
      const depth = step > 0 ? row[0].baseline : frame.height - row[0].baseline;
      if (hasDatum) isForm ||= step > 0 || count === 0;
      if (hasDatum || (step < 0 && startsWithNoteMark(row))) isInsideKeptRow = step < 0;
      else if (score > -DECISIVE_LOG_ODDS) scored.push({ index, ranges: row, isFooter: step < 0, depth, score });
    }
  }
  if (isForm) for (const row of scored) if (findPageLabel(row.ranges) === null) row.score = Math.min(row.score, 0);
  return scored;
}

/** `scores` start at the edge. A row is an artifact only if the one outside it is, so two that disagree take their mean. */
function poolScores(scores: number[]): void {
  for (let i = scores.length - 1; i > 0; i--) {
    if (scores[i] <= 0 || scores[i] <= scores[i - 1]) continue;
    scores[i] = (scores[i] + scores[i - 1]) / 2;
    scores[i - 1] = scores[i];
  }
}

/** True if `row` starts with a raised mark, close before its text. */
function startsWithNoteMark(row: readonly TextRange[]): boolean {
  const [first] = row;
  const text = first.length <= MAX_MARK_LENGTH && row.length > 1 ? row[1] : first;
  const { baseline, size } = first.layer.runAt(first.from);
  const isRaised = size < text.size && text.baseline - baseline > MIN_MARK_RISE_EM * text.size;
  return isRaised && text.x0 - first.x1 < MAX_MARK_GAP_EM * text.size;
}

/** True if `row` is only a section number and a title, bolder or larger than `body`, whose usual size is `em`. */
function isNumberedHeading(row: readonly TextRange[], body: TextRange, em: number): boolean {
  const title = row[row.length - 1];
  if (row.length > 2 || title.size < em || row[0].size !== title.size) return false;
  if (title.size <= LARGER_TYPE_RATIO * em && (!isBold(title.run) || isBold(body.run))) return false;
  if (title.x0 - row[0].x1 > MAX_SECTION_NUMBER_GAP_EM * title.size) return false;
  const text = getLineText(row);
  return NUMBERED_TITLE.test(text) && !IMPRINT.test(text);
}

const isDatum = ({ text }: TextRange): boolean => DATUM.test(text);

/** The page number that stands apart in `row`, or after a word for "page". */
export function findPageLabel(row: readonly TextRange[]): string | null {
  for (let i = 0; i < row.length; i++) {
    const match = PAGE_LABEL.exec(row[i].text);
    if (match !== null && (row.length === 1 || !hasYear(match[0]))) return match[1] ?? match[2];
  }
  return null;
}

/** The y of each long horizontal rule, in the frame of `layer`. */
function findRulePositions({ model: { paths }, frame }: TextLayer): number[] {
  const positions: number[] = [];
  if (paths.length > MAX_SEARCHED_PATHS) return positions;
  for (let i = 0; i < paths.length; i++) {
    const { x0, top, x1, bottom } = paths[i];
    const length = frame.sin === 0 ? x1 - x0 : bottom - top;
    const thickness = frame.sin === 0 ? bottom - top : x1 - x0;
    if (length > MIN_RULE_LENGTH_PT && thickness < MAX_RULE_THICKNESS_PT) positions.push(frame.across(x0, top));
  }
  return positions;
}

function findLongest(row: readonly TextRange[]): TextRange {
  let longest = row[0];
  for (let i = 1; i < row.length; i++) if (row[i].to - row[i].from > longest.to - longest.from) longest = row[i];
  return longest;
}

const hasRow = (rows: readonly TextRange[][], index: number): boolean => index >= 0 && index < rows.length;

/** Points of white space between row `index` and the next in the direction `step`. NaN if either is missing. */
function measureGap(rows: readonly TextRange[][], index: number, step: number): number {
  if (!hasRow(rows, index) || !hasRow(rows, index + step)) return Number.NaN;
  const lower = rows[Math.max(index, index + step)][0];
  return lower.baseline - lower.size - rows[Math.min(index, index + step)][0].baseline;
}

function addPositionFeatures(
  { rows, frame }: TextLayer,
  index: number,
  step: number,
  textBox: Box,
  rules: readonly number[],
  em: number,
): void {
  const row = rows[index];
  const { x0, baseline, size } = row[0];
  const { x1 } = row[row.length - 1];
  const gap = measureGap(rows, index, step);
  let maxInnerGap = 0;
  let maxOuterGap = 0;
  for (let count = 1; count <= LOOKAHEAD_ROW_COUNT; count++) {
    maxInnerGap = Math.max(maxInnerGap, measureGap(rows, index + step * count, step) || 0);
    maxOuterGap = Math.max(maxOuterGap, measureGap(rows, index - step * count, step) || 0);
  }
  addFeature('gapEm', gap / em);
  addFeature('gapToSize', gap / size);
  addFeature('gapOverNextEm', (gap - measureGap(rows, index + step, step)) / em);
  addFeature('gapOverInnerEm', (gap - maxInnerGap) / em);
  addFeature('maxInnerGapEm', maxInnerGap / em);
  addFeature('outerGapEm', measureGap(rows, index, -step) / em);
  addFeature('gapOverOuterEm', (Math.max(gap, maxInnerGap) - maxOuterGap) / em);

  let innerRuleDistance = Infinity;
  let outerRuleDistance = Infinity;
  for (let i = 0; i < rules.length; i++) {
    const distance = step * (rules[i] - baseline + size / 3);
    if (distance > 0) innerRuleDistance = Math.min(innerRuleDistance, distance);
    else outerRuleDistance = Math.min(outerRuleDistance, -distance);
  }
  addFeature('innerRuleEm', innerRuleDistance / em);
  addFeature('innerRuleOverGapEm', (innerRuleDistance - gap) / em);
  addFeature('outerRuleEm', outerRuleDistance / em);

  let inkWidth = 0;
  for (let i = 0; i < row.length; i++) inkWidth += row[i].x1 - row[i].x0;
  const textWidth = textBox.x1 - textBox.x0;
  addFeature('leftIndent', (x0 - textBox.x0) / textWidth);
  addFeature('rightIndent', (textBox.x1 - x1) / textWidth);
  addFeature('centreOffset', Math.abs(x0 + x1 - textBox.x0 - textBox.x1) / textWidth);
  addFeature('inkRatio', inkWidth / frame.width);
  addFeature('spaceRatio', (x1 - x0 - inkWidth) / frame.width);
}

/** The band is the rows from the edge, `outerRowCount` before row `index`, to the widest gap just inside that row. */
function addBandFeatures(
  { rows, frame }: TextLayer,
  index: number,
  step: number,
  outerRowCount: number,
  em: number,
): void {
  let innerRowCount = 0;
  let maxGap = -Infinity;
  let maxInnerSize = 0;
  for (let count = 0; count <= LOOKAHEAD_ROW_COUNT && hasRow(rows, index + step * (count + 1)); count++) {
    const gap = measureGap(rows, index + step * count, step);
    maxInnerSize = Math.max(maxInnerSize, rows[index + step * (count + 1)][0].size);
    if (gap <= maxGap) continue;
    maxGap = gap;
    innerRowCount = count;
  }
  let length = 0;
  let maxSize = 0;
  for (let count = -outerRowCount; count <= innerRowCount; count++) {
    const row = rows[index + step * count];
    for (let i = 0; i < row.length; i++) length += row[i].to - row[i].from;
    maxSize = Math.max(maxSize, findLongest(row).size);
  }
  const { baseline } = rows[index + step * innerRowCount][0];
  addFeature('bandInnerRowCount', innerRowCount);
  addFeature('bandDepthRatio', step > 0 ? baseline / frame.height : 1 - baseline / frame.height);
  addFeature('bandLength', length);
  addFeature('bandSizeEm', maxSize / em);
  addFeature('maxInnerSizeRatio', maxInnerSize / rows[index][0].size);
}

/** `body` is a sample of the running text. */
function addStyleFeatures(
  rows: readonly TextRange[][],
  index: number,
  step: number,
  body: TextRange,
  em: number,
): void {
  const { run, size, layer, from } = findLongest(rows[index]);
  const { font, color, mark } = run.style;
  addFeature('sizePt', size);
  addFeature('sizeEm', size / em);
  addFlag('isBold', isBold(run));
  addFlag('hasBodyFont', font === body.run.style.font);
  addFlag('hasBodyColor', color === body.run.style.color);
  addFeature('tagging', mark?.artifact ? 2 : (mark?.id ?? null) === null ? 1 : 0);
  // Producers draw page headers and footers before the body, or after it.
  const drawnRatio = layer.glyphAt[from] / layer.model.glyphs.count;
  addFeature('drawnRatio', step > 0 ? drawnRatio : 1 - drawnRatio);
  for (let side = step, count = 0; count < 2; side = -side, count++) {
    const other = hasRow(rows, index + side) ? findLongest(rows[index + side]) : null;
    addFeature('neighbourSizeRatio', other ? other.size / size : Number.NaN);
    addFeature('neighbourHasFont', other ? Number(other.run.style.font === font) : Number.NaN);
    addFeature('neighbourShiftEm', other ? Math.abs(rows[index + side][0].x0 - rows[index][0].x0) / em : Number.NaN);
  }
}

function addTextFeatures(row: readonly TextRange[]): void {
  const text = getLineText(row);
  const { length } = text;
  let letterCount = 0;
  let capitalCount = 0;
  let digitCount = 0;
  let colonCount = 0;
  let digitRunLength = 0;
  let maxDigitRunLength = 0;
  let firstWordLength = length;
  for (let i = 0; i < length; i++) {
    const characterClass = getCharacterClass(text.charCodeAt(i));
    letterCount += characterClass <= UPPER_CASE ? 1 : 0;
    capitalCount += characterClass === UPPER_CASE ? 1 : 0;
    digitCount += characterClass === DIGIT ? 1 : 0;
    colonCount += characterClass === COLON ? 1 : 0;
    digitRunLength = characterClass === DIGIT ? digitRunLength + 1 : 0;
    maxDigitRunLength = Math.max(maxDigitRunLength, digitRunLength);
    if (characterClass === BLANK) firstWordLength = Math.min(firstWordLength, i);
  }
  addFeature('length', length);
  addFeature('phraseCount', row.length);
  addFeature('letterCount', letterCount);
  addFeature('capitalRatio', capitalCount / letterCount);
  addFeature('digitRatio', digitCount / length);
  addFeature('maxDigitRunLength', maxDigitRunLength);
  addFeature('colonCount', colonCount);
  addFeature('firstClass', getCharacterClass(text.charCodeAt(0)));
  addFeature('lastClass', getCharacterClass(text.charCodeAt(length - 1)));
  addFlag('isPageNumber', isPageNumber(text));
  addFlag('hasPageNumberPhrase', hasPageNumberPhrase(row));
  addFlag('startsWithNumber', isPageNumber(text.slice(0, firstWordLength)));
  addFlag('endsWithNumber', isPageNumber(text.slice(text.lastIndexOf(' ') + 1)));
  addFlag('hasYear', hasYear(text));
  addFlag('hasImprint', IMPRINT.test(text));
  addFlag('hasContact', CONTACT.test(text));
  addFlag('hasDocumentName', DOCUMENT_NAME.test(text));
  addFlag('hasAmount', AMOUNT.test(text));
  addFeature('label', findLabel(text).kind);
}

const hasPageNumberPhrase = (row: readonly TextRange[]): boolean =>
  isPageNumber(row[0].text) || (row.length > 1 && isPageNumber(row[row.length - 1].text));

function addInnerRowFeatures(row: readonly TextRange[] | null): void {
  const longest = row && findLongest(row);
  addFeature('innerLength', longest ? longest.length : Number.NaN);
  addFeature('innerPhraseCount', row ? row.length : Number.NaN);
  addFeature('innerFirstClass', longest ? getClassAt(longest.layer.characters, longest.from) : Number.NaN);
}
