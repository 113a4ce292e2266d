// Decides which whitespace gaps separate columns, and which only separate cells, markers from items, or loose words.
import type { Box } from '../../../model/box.ts';
import { isDigit } from '../../../model/characters.ts';
import { COLON, getClassAt } from '../character-classes.ts';
import { LARGER_TYPE_RATIO, type TextRange } from '../text-layer.ts';
import { areAligned, type LayoutNode, shareLine, startsMidSentence } from './layout-nodes.ts';
import { type Band, findBands, findWhitespaceGaps, type WhitespaceGap } from './whitespace-gaps.ts';

/** The nodes from `from` up to `to` are read in sequence: those before the first of `xs`, and so on. */
export interface Gutter {
  xs: number[];
  from: number;
  to: number;
  /** Of gutters that share nodes, the strongest is cut first. */
  strength: number;
  /** Its columns were found by their prose, since drawing order does not show them. */
  isUnordered: boolean;
}

export interface PageTraits {
  /** The usual type size. */
  em: number;
  /** Nothing was taken off the page, so rows of tables may be among the phrases. */
  mayHoldTables: boolean;
  /** False for text that was read by OCR, whose order says nothing about columns. */
  hasDrawingOrder: boolean;
  /** True if a vertical bar is drawn inside `gap`, through its middle. Its x is mirrored like that of the nodes. */
  hasBar: (gap: Box) => boolean;
}

/** What lies on one side of a whitespace gap. */
interface Side {
  obstacles: number;
  phrases: number;
  numbers: number;
  /** Phrases that end in a colon, and so wait for a value. */
  labels: number;
  /** Bold phrases that do not start in the middle of a sentence. */
  boldLabels: number;
  lines: number;
  /** Summed width of the phrases. */
  ink: number;
  /** Lines long enough for prose that start in the middle of a sentence. */
  proseLines: number;
  /** Phrases that are wider than a cell. */
  widePhrases: number;
  maxSize: number;
  last: LayoutNode | null;
}

interface Sides {
  near: Side;
  far: Side;
  /** Lines that go on at the same height on the other side. */
  sharedLines: number;
  /** How often drawing moves from one side to the other. */
  crossings: number;
}

/** These keep the work linear. What is left over is found when the parts are read. */
const MAX_WHITESPACE_GAPS = 24;
const MAX_GUTTERS = 200;
/** Space across both columns that starts a new section. */
const SECTION_GAP_EM = 2.5;
const ROW_EM = 1.2;
const MARKER_EM = 2.5;
const CELL_EM = 9;
const CELL_LINES = 5;
const NUMBER_CHARACTERS = 12;
const PROSE_EM = 11;
const PROSE_LINES = 4;
const PROSE_RATIO = 0.4;
/** Fewer lines, or a smaller ratio of wide phrases, are the long cells of a table or a wrapped side heading. */
const MIN_COLUMN_LINES = 3;
const MIN_WIDE_RATIO = 0.3;
/** Of the body's line count and line width. More is a sidebar, which is read as a column. */
const MAX_NOTE_LINE_RATIO = 0.35;
const MAX_NOTE_WIDTH_RATIO = 0.4;
const MAX_RATIO = 0.6;
const NEARLY_ALL_RATIO = 0.8;

/** The gutters of a region, the strongest first. They may share nodes. */
export function findGutters(nodes: readonly LayoutNode[], traits: PageTraits): Gutter[] {
  const bands = findBands(nodes);
  const found: Gutter[] = [];
  for (const whitespaceGap of findTallest(findWhitespaceGaps(nodes, bands, traits.em))) {
    if (whitespaceGap.first < whitespaceGap.last || !isRow(bands[whitespaceGap.first], nodes))
      addGutters(found, whitespaceGap, nodes, bands, traits);
  }
  return found.length < 2 ? found : found.sort((a, b) => b.strength - a.strength).slice(0, MAX_GUTTERS);
}

/** The gutters to cut a region at, top to bottom. No two share a node. */
export function selectGutters(found: readonly Gutter[]): Gutter[] {
  const chosen: Gutter[] = [];
  for (const gutter of found) {
    const rival = chosen.find(({ from, to }) => gutter.to > from && gutter.from < to);
    if (!rival) chosen.push(gutter);
    else if (rival.from === gutter.from && rival.to === gutter.to) rival.xs.push(gutter.xs[0]);
  }
  return chosen.sort((a, b) => a.from - b.from);
}

function findTallest(whitespaceGaps: WhitespaceGap[]): WhitespaceGap[] {
  if (whitespaceGaps.length <= MAX_WHITESPACE_GAPS) return whitespaceGaps;
  return whitespaceGaps.sort((a, b) => b.last - b.first - (a.last - a.first)).slice(0, MAX_WHITESPACE_GAPS);
}

const measureGapAbove = (bands: readonly Band[], index: number): number => bands[index].top - bands[index - 1].bottom;

function addGutters(
  found: Gutter[],
  whitespaceGap: WhitespaceGap,
  nodes: readonly LayoutNode[],
  bands: readonly Band[],
  traits: PageTraits,
): void {
  const x = (whitespaceGap.x0 + whitespaceGap.x1) / 2;
  const measure = (first: number, last: number) => getSides(nodes, bands[first].from, bands[last].to, x);
  const add = (first: number, last: number, isUnordered: boolean) => {
    const strength = bands[last].bottom - bands[first].top + (whitespaceGap.x1 - whitespaceGap.x0) / 100;
    found.push({ xs: [x], from: bands[first].from, to: bands[last].to, strength, isUnordered });
  };
  if (!traits.hasDrawingOrder) {
    for (let first = whitespaceGap.first, last = first; last <= whitespaceGap.last; last++) {
      if (last < whitespaceGap.last && measureGapAbove(bands, last + 1) <= SECTION_GAP_EM * traits.em) continue;
      const { near, far } = measure(first, last);
      if (isColumnOfText(near) && isColumnOfText(far)) add(first, last, true);
      first = last + 1;
    }
    return;
  }
  const whole = measure(whitespaceGap.first, whitespaceGap.last);
  if (isProseDrawnAcross(whole, traits.em)) {
    add(whitespaceGap.first, whitespaceGap.last, true);
    return;
  }
  const hasNearNotes = areMarginNotes(whole.near, whole.far, traits.em);
  if (hasNearNotes || areMarginNotes(whole.far, whole.near, traits.em)) {
    // Each note is cut off alone, so that it follows the paragraph beside it.
    const hasNote = (index: number) => measure(index, index)[hasNearNotes ? 'near' : 'far'].lines > 0;
    for (let first = whitespaceGap.first; first <= whitespaceGap.last; first++) {
      if (!hasNote(first)) continue;
      let last = first;
      while (last < whitespaceGap.last && hasNote(last + 1)) last++;
      add(first, last, false);
      first = last;
    }
    return;
  }
  if (whole.crossings > 1 && !traits.mayHoldTables && isText(whole.near) && isText(whole.far)) {
    const { x0, x1, first, last } = whitespaceGap;
    const barred = bands.slice(first, last + 1).filter(({ top, bottom }) => traits.hasBar({ x0, top, x1, bottom }));
    const [from, to] = [bands.indexOf(barred[0], first), bands.indexOf(barred[barred.length - 1], first)];
    const sides = barred.length > 1 && to - from + 1 === barred.length ? measure(from, to) : null;
    if (sides !== null && isText(sides.near) && isText(sides.far)) add(from, to, false);
  }
  let ends = findSectionEnds(whitespaceGap, bands, whole.crossings > 1 ? SECTION_GAP_EM * traits.em : Infinity);
  if (whole.near.obstacles + whole.far.obstacles > 0) ends = withoutOneSidedCuts(whitespaceGap.first, ends, measure);
  let first = whitespaceGap.first;
  let followsHeads = false;
  for (const last of ends) {
    const isOneRow = first === last && isRow(bands[first], nodes);
    if (!isOneRow && areColumns(ends.length === 1 ? whole : measure(first, last), traits))
      add(followsHeads ? first - 1 : first, last, false);
    followsHeads =
      isOneRow &&
      !traits.mayHoldTables &&
      areColumnHeads(nodes.slice(bands[first].from, bands[first].to), x, traits.em);
    first = last + 1;
  }
}

/**
 * Obstacles have no index in drawing order. Where one starts the far column or ends the near one,
 * the text beside it only seems to be a section of its own.
 */
function withoutOneSidedCuts(
  first: number,
  ends: readonly number[],
  measure: (first: number, last: number) => Sides,
): number[] {
  const sections = ends.map((last, i) => measure(i === 0 ? first : ends[i - 1] + 1, last));
  let hasFarText = false;
  return ends.filter((_, i) => {
    hasFarText ||= sections[i].far.lines > 0;
    const isCut = i === ends.length - 1 || (hasFarText && sections[i + 1].near.lines > 0);
    if (isCut) hasFarText = false;
    return isCut;
  });
}

/** True unless `side` is numbers, markers or labels, which belong to the rows that they start or end. */
const isText = ({ lines, phrases, numbers, labels, ink, last }: Side): boolean =>
  last !== null && numbers + labels < phrases / 2 && ink > MARKER_EM * last.size * lines;

/** True if `side` is a few short lines of small type, and `body` is prose. */
const areMarginNotes = (side: Side, body: Side, em: number): boolean =>
  side.maxSize * LARGER_TYPE_RATIO < em &&
  side.obstacles + body.obstacles === 0 &&
  side.lines <= MAX_NOTE_LINE_RATIO * body.lines &&
  side.ink < MAX_NOTE_WIDTH_RATIO * (body.ink / body.lines) * side.lines &&
  body.proseLines >= PROSE_LINES &&
  body.proseLines > PROSE_RATIO * body.lines &&
  isText(side);

const isRow = ({ from, top, bottom }: Band, nodes: readonly LayoutNode[]): boolean =>
  bottom - top < ROW_EM * nodes[from].size;

/** Slides often draw the headings of all their columns first. */
const areColumnHeads = (row: readonly LayoutNode[], x: number, em: number): boolean =>
  row[0].x0 < x !== row[row.length - 1].x0 < x &&
  row.every(({ phrase, size }) => phrase?.font.bold || size > LARGER_TYPE_RATIO * em);

/**
 * The last band of each section of a whitespace gap. A section ends where everything above was drawn before
 * everything below, as after a row of a table, or at a space of `sectionGap`.
 */
function findSectionEnds({ first, last }: WhitespaceGap, bands: readonly Band[], sectionGap: number): number[] {
  const ends: number[] = [];
  const latestRanks: number[] = [];
  let closed = 0;
  for (let index = first; index <= last; index++) {
    if (index > first && measureGapAbove(bands, index) > sectionGap) closed = ends.length;
    let latest = bands[index].lastRank;
    if (ends.length > closed) latest = Math.max(latest, latestRanks[ends.length - 1]);
    while (ends.length > closed && latestRanks[ends.length - 1] > bands[index].firstRank) {
      ends.pop();
      latestRanks.pop();
    }
    ends.push(index);
    latestRanks.push(latest);
  }
  return ends;
}

const createEmptySide = (): Side => ({
  obstacles: 0,
  phrases: 0,
  numbers: 0,
  labels: 0,
  boldLabels: 0,
  lines: 0,
  ink: 0,
  proseLines: 0,
  widePhrases: 0,
  maxSize: 0,
  last: null,
});

function getSides(nodes: readonly LayoutNode[], from: number, to: number, x: number): Sides {
  const sides = { near: createEmptySide(), far: createEmptySide(), sharedLines: 0, crossings: 0 };
  for (let i = from; i < to; i++) {
    const node = nodes[i];
    const side = node.x0 < x ? sides.near : sides.far;
    const opposite = (node.x0 < x ? sides.far : sides.near).last;
    if (!node.phrase) {
      side.obstacles++;
      continue;
    }
    if (!side.last || !shareLine(side.last, node)) {
      side.lines++;
      if (opposite && areAligned(opposite, node)) sides.sharedLines++;
      if (node.x1 - node.x0 > PROSE_EM * node.size && startsMidSentence(node.phrase)) side.proseLines++;
    }
    if (opposite && opposite.rank < node.rank && opposite.rank > (side.last?.rank ?? -1)) sides.crossings++;
    if (isNumber(node.phrase)) side.numbers++;
    if (getClassAt(node.phrase.layer.characters, node.phrase.to - 1) === COLON) side.labels++;
    if (node.phrase.font.bold && !startsMidSentence(node.phrase)) side.boldLabels++;
    if (node.x1 - node.x0 > CELL_EM * node.size) side.widePhrases++;
    if (node.size > side.maxSize) side.maxSize = node.size;
    side.phrases++;
    side.ink += node.x1 - node.x0;
    side.last = node;
  }
  return sides;
}

function isNumber({ layer: { characters }, from, to }: TextRange): boolean {
  if (to - from > NUMBER_CHARACTERS) return false;
  let digits = 0;
  for (let offset = from; offset < to; offset++) if (isDigit(characters.charCodeAt(offset))) digits++;
  return 2 * digits >= to - from;
}

const isColumnOfText = ({ widePhrases, phrases, obstacles }: Side): boolean =>
  widePhrases + MIN_COLUMN_LINES * obstacles >= MIN_COLUMN_LINES && widePhrases >= MIN_WIDE_RATIO * phrases;

/** Some programs draw a page strictly from the top down, so that drawing order says nothing about columns. */
function isProseDrawnAcross({ near, far, crossings }: Sides, em: number): boolean {
  const isProse = ({ lines, proseLines, ink }: Side) =>
    proseLines >= PROSE_LINES && proseLines > PROSE_RATIO * lines && ink > PROSE_EM * em * lines;
  return crossings > 1 + Math.min(near.lines, far.lines) / 2 && isProse(near) && isProse(far);
}

function areColumns({ near, far, sharedLines, crossings }: Sides, { em, mayHoldTables }: PageTraits): boolean {
  if (near.lines + near.obstacles === 0 || far.lines + far.obstacles === 0) return false;
  const fewerLines = Math.min(near.lines, far.lines);
  if (crossings > 1 + fewerLines / 2) return false;
  const isMarkers = ({ ink, lines, obstacles }: Side) => obstacles === 0 && ink < MARKER_EM * em * lines;
  if (isMarkers(near) || isMarkers(far)) return false;
  if (near.obstacles + far.obstacles > 0) return true;
  if (near.labels > MAX_RATIO * near.lines && far.labels < near.labels / 2) return false;
  const isLabelColumn = near.boldLabels === near.phrases && near.lines >= MIN_COLUMN_LINES && far.boldLabels === 0;
  if (isLabelColumn && sharedLines === near.lines && far.lines < 2 * near.lines) return false;
  if (fewerLines === 1 && (sharedLines === 1 || near.lines === far.lines)) return false;
  // Numbers and short cells mean nothing without the rest of their rows.
  const leansOnRows = ({ lines, ink, numbers, phrases }: Side) =>
    sharedLines >= NEARLY_ALL_RATIO * lines &&
    (numbers > MAX_RATIO * phrases || (mayHoldTables && lines <= CELL_LINES && ink < CELL_EM * em * phrases));
  // Rows whose labels are on their own side are a table beside the text.
  const isTable = ({ lines, phrases, numbers }: Side) =>
    phrases >= 2 * lines && phrases - numbers >= NEARLY_ALL_RATIO * lines;
  return (isTable(near) || !leansOnRows(near)) && (isTable(far) || !leansOnRows(far));
}
