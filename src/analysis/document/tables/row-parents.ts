// The hierarchy of a table's rows: an indented row, or one under a section label, has a parent.
import type { Box } from '../../../model/box.ts';
import type { Cell, Table } from '../../../model/table.ts';
import { endsOpen, startsInLowerCase } from '../../text/continuation.ts';
import { countLetters, isInCapitals } from '../../text/predicates.ts';

/** Labels whose starts differ by less are aligned. The smallest indent in use is about 0.5 em, 3 pt in small type. */
const MIN_INDENT_PT = 2.5;
/** More consecutive rows with a label and no values are a list or a blank form, and not nested sections. */
const MAX_SECTION_RUN = 3;
/** An indented label seldom shares its centre or its end with the one before by chance. */
const OTHER_ALIGNMENT_WEIGHT = 2;

const TOTAL_LABEL =
  /^(?:(?:grand|sub)[- ]?)?(?:total|gesamt|summe|zwischensumme|sous-total|итого|всего)|[合小总總][計计]|\btotals?:?$/i;
const RESULT_LABEL = /^(?:gross|net) /i;
const PART_LABEL = /^(?:[-–—•·] ?|of which|thereof|including|davon|dont )/i;

/** True if the row that `label` names is a sum of other rows. */
export const isTotalLabel = (label: string): boolean => TOTAL_LABEL.test(label);

interface RowLabel {
  row: number;
  text: string;
  /** Along the row, in reading direction. */
  start: number;
  end: number;
  /** True if no other cell of its row has text. */
  isSection: boolean;
  spansColumns: boolean;
}

/** For each row of `table`, the index of the row that it lies under, or null. */
export function findRowParents(table: Table): (number | null)[] {
  const { rows, headerRows } = table;
  const parents = new Array<number | null>(rows.length).fill(null);
  if (rows.length - headerRows < 2 || rows[0].length < 2) return parents;
  const labels = readLabels(table);
  if (!isStartAligned(labels)) for (const label of labels) label.start = 0;
  /** The rows that are open for children, outermost first. `isFlush` is true if the children are not indented. */
  const ancestors: { label: RowLabel; isFlush: boolean }[] = [];
  for (let index = 0; index < labels.length; index++) {
    const label = labels[index];
    const isTotal = !label.isSection && isTotalLabel(label.text);
    const depth = ancestors.length;
    while (ancestors.length > 0) {
      const { label: ancestor, isFlush } = ancestors[ancestors.length - 1];
      if (isFlush ? isInFlushSection(ancestor, label, labels[index - 1]) : isIndented(label, ancestor)) break;
      ancestors.pop();
    }
    const parent = ancestors.at(-1);
    const next = labels.at(index + 1);
    // Rows with no label of their own go with the label above them.
    parents.fill(parent?.label.row ?? null, label.row, next?.row);
    // A total closes one section.
    if (isTotal && ancestors.length === depth && parent?.isFlush && parent.label !== labels[index - 1]) ancestors.pop();
    if (label.isSection && next) ancestors.push({ label, isFlush: !isIndented(next, label) });
    else if (hasIndentedParts(labels, index)) ancestors.push({ label, isFlush: false });
  }
  return parents;
}

const isIndented = (label: RowLabel, outer: RowLabel): boolean => label.start > outer.start + MIN_INDENT_PT;

/** A section with no indent ends at the next section label, unless that is a subsection. */
function isInFlushSection(section: RowLabel, label: RowLabel, previous: RowLabel): boolean {
  if (!label.isSection) return previous === section || !isIndented(section, label);
  return (
    previous === section || isIndented(label, section) || (isInCapitals(section.text) && !isInCapitals(label.text))
  );
}

/** True if the rows after `labels[index]`, which has values, are its parts. */
function hasIndentedParts(labels: readonly RowLabel[], index: number): boolean {
  const label = labels[index];
  let end = index + 1;
  while (end < labels.length && isIndented(labels[end], label)) end++;
  if (end === index + 1 || countLetters(label.text) === 0 || isTotalLabel(labels[index + 1].text)) return false;
  const first = labels[index + 1];
  if (RESULT_LABEL.test(first.text)) return false;
  if (startsInLowerCase(first.text) || PART_LABEL.test(first.text)) return true;
  // Accounts indent a single subtotal under its items, and also items over their total.
  return end > index + 2 && !(end < labels.length - 1 && isTotalLabel(labels[end].text));
}

/** False if the labels are centred or aligned at their ends, so that their starts mean nothing. */
function isStartAligned(labels: readonly RowLabel[]): boolean {
  let balance = 0;
  for (let index = 1; index < labels.length; index++) {
    const startShift = labels[index].start - labels[index - 1].start;
    const endShift = labels[index].end - labels[index - 1].end;
    if (Math.abs(startShift) <= MIN_INDENT_PT) {
      if (Math.abs(startShift) < 1 && Math.abs(endShift) > MIN_INDENT_PT) balance++;
      continue;
    }
    const isOtherwiseAligned = Math.abs(endShift) < 1 || Math.abs(startShift + endShift) < 1;
    balance += isOtherwiseAligned ? -OTHER_ALIGNMENT_WEIGHT : 1;
  }
  return balance > 0;
}

/** The body cells of the first column that have text. */
function readLabels({ rows, cells, headerRows }: Table): RowLabel[] {
  const labels: RowLabel[] = [];
  const second = cells.find((cell) => cell.col > 0);
  const first = cells.find((cell) => cell.row === second?.row);
  if (!first || !second) return labels;
  const getStart = createAxis(first, second, true);
  const getEnd = createAxis(first, second, false);
  const firstRowEnd = getEnd(cells.find((cell) => cell.col + cell.colSpan === rows[0].length) as Cell);
  for (let index = 0; index < cells.length; index++) {
    const cell = cells[index];
    const { row, text, words } = cell;
    if (cell.col > 0 || row < headerRows || words.length === 0) continue;
    let rowEnd = index;
    let isSection = cell.rowSpan === 1 && countLetters(text) > 0;
    while (cells[rowEnd + 1]?.row === row) if (cells[++rowEnd].text !== '') isSection = false;
    let start = Infinity;
    let end = -Infinity;
    for (let i = 0; i < words.length; i++) {
      start = Math.min(start, getStart(words[i]));
      end = Math.max(end, getEnd(words[i]));
    }
    // Facing pages shift a joined table, and then both ends of its rows move alike.
    const shift = getStart(cell) - getStart(cells[0]);
    const isShifted = Math.abs(getEnd(cells[rowEnd]) - firstRowEnd - shift) < MIN_INDENT_PT;
    labels.push({
      row,
      text,
      start: start - (isShifted ? shift : 0),
      end: end - (isShifted ? shift : 0),
      isSection,
      spansColumns: cell.colSpan > 1,
    });
  }
  dropFalseSections(labels);
  // A section label that is centred over the table has no indent of its own.
  for (let index = labels.length - 2; index >= 0; index--)
    if (labels[index].isSection) labels[index].start = Math.min(labels[index].start, labels[index + 1].start);
  return labels;
}

/** Returns the function that gives a box's start or end along a row that runs from `first` to `second`. */
function createAxis(first: Cell, second: Cell, isStart: boolean): (box: Box) => number {
  const isHorizontal = first.x0 !== second.x0;
  const isForward = isHorizontal ? second.x0 > first.x0 : second.top > first.top;
  const side = isStart === isForward ? (isHorizontal ? 'x0' : 'top') : isHorizontal ? 'x1' : 'bottom';
  return (box) => (isForward ? box[side] : -box[side]);
}

/** A label with no values names no section if it is the first line of a wrapped label, one of a list, or a lone row with no data. */
function dropFalseSections(labels: readonly RowLabel[]): void {
  for (let start = 0, end = 0; start < labels.length; start = ++end) {
    while (end < labels.length && labels[end].isSection) end++;
    for (let index = start; index < end; index++) {
      const label = labels[index];
      label.isSection =
        end < labels.length && end - start <= MAX_SECTION_RUN && (label.text.endsWith(':') || !endsOpen(label.text));
    }
  }
  const sections = labels.filter((label) => label.isSection);
  if (sections.length !== 1 || sections[0] === labels[0]) return;
  const [lone] = sections;
  lone.isSection = lone.spansColumns || lone.text.endsWith(':') || isIndented(labels[labels.indexOf(lone) + 1], lone);
}
