// The printed columns of a table: from its header, or from the alignment of its numbers where it has none.
import { measureOverlapX } from '../../model/box.ts';
import { type CompiledTemplate, isNumeric, type Role } from './compiled-template.ts';
import { type Line, measureLineGap, type Token } from './line.ts';
import { classifySummary } from './summary-lines.ts';

export interface PrintedColumn {
  x0: number;
  x1: number;
  /** Null for a column that the template does not have. */
  role: Role | null;
  /** The index of its header among the role's labels. */
  rank: number;
}

export interface Header {
  /** Empty if the columns are inferred. */
  lines: Line[];
  /** Left to right. */
  columns: PrintedColumn[];
}

/** Two headers that are set close together are still further apart than a word space of proportional type. */
const MIN_HEADER_GAP_EM = 0.45;
const MAX_HEADER_LINE_GAP_EM = 0.6;
/** On each side of a header's main line. */
const MAX_EXTRA_LINE_COUNT = 3;
/** A heading over a table is larger than its header. */
const MAX_SIZE_DIFFERENCE_RATIO = 0.25;
const MAX_HEADER_WORD_COUNT = 6;
/** The right edges of the numbers in one column differ by a bracket or a mark at most. */
const MAX_EDGE_OFFSET_EM = 2;
const MAX_INFERRED_COLUMN_COUNT = 4;
/** Repeated pairs of a date and an amount are daily balances. */
const MIN_REPEATED_COLUMN_COUNT = 3;

const hasValues = (line: Line): boolean =>
  line.amounts.some(({ isMoney }) => isMoney) || line.dates.some(({ year }) => year !== null);

export function findHeaders(lines: readonly Line[], template: CompiledTemplate): Header[] {
  const headers: Header[] = [];
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index];
    if (line.words.length < 2 || hasValues(line)) continue;
    const cells = splitHeaderCells(line, template);
    if (cells.length < 2 || !cells.some(({ text }) => findRole(text, template).role)) continue;
    const stacks = cells.map((cell) => [cell]);
    const band = [line];
    for (const step of [-1, 1]) {
      for (let next = index + step; Math.abs(next - index) <= MAX_EXTRA_LINE_COUNT; next += step) {
        const [other, inner] = [lines[next], lines[next - step]];
        if (!other || /\d/.test(other.text) || headers.at(-1)?.lines.includes(other)) break;
        const gap = step > 0 ? measureLineGap(inner, other) : measureLineGap(other, inner);
        if (gap > MAX_HEADER_LINE_GAP_EM || other.words[0].font !== line.words[0].font) break;
        if (Math.abs(other.size / line.size - 1) > MAX_SIZE_DIFFERENCE_RATIO) break;
        if (!addToStacks(stacks, splitHeaderCells(other, template), step)) break;
        band.push(other);
      }
    }
    const columns = stacks.map((stack) => buildColumn(stack, template)).sort((a, b) => a.x0 - b.x0);
    assignTextColumn(columns, template);
    removeLoneSide(columns);
    const names = new Set(columns.flatMap(({ role }) => role?.column ?? []));
    if (names.size < Math.min(2, template.columns.length) || !template.keyColumn) continue;
    // "Price" may be the only amount of a table, or come before one with an unknown header.
    if (!names.has(template.keyColumn) && !promoteLastAmount(columns, template)) continue;
    band.sort((a, b) => a.index - b.index);
    headers.push({ lines: band, columns });
    index += band[band.length - 1].index - line.index;
  }
  return headers;
}

/** The first column of "Your charges | Period | Cost" holds text, whatever its header, since a later one is the key. */
function assignTextColumn(
  columns: PrintedColumn[],
  { roles, keyColumn, textColumn, dateColumn }: CompiledTemplate,
): void {
  const [first, last] = [columns[0], columns[columns.length - 1]];
  const isKey = ({ role }: PrintedColumn): boolean => role?.column === keyColumn;
  if (dateColumn || !isKey(last) || columns.some(({ role }) => role?.column === textColumn)) return;
  if ((first.role === null || isKey(first)) && first.x0 < 0.25 * last.x1 && columns.filter(isKey).length === 2)
    first.role = roles.find(({ column }) => column === textColumn) ?? null;
}

/** Beside a column of all amounts, one of only debits or only credits holds something else, such as accrued fees. */
function removeLoneSide(columns: PrintedColumn[]): void {
  const sided = columns.filter(({ role }) => role?.side);
  const hasPlainKey = columns.some(({ role, rank }) => role?.column.key && !role.side && Number.isFinite(rank));
  if (
    hasPlainKey &&
    sided.length === 1 &&
    columns.some(({ role }) => role && !role.column.key && isNumeric(role.column))
  )
    sided[0].role = null;
}

function promoteLastAmount(columns: PrintedColumn[], { roles, keyColumn, hasSides }: CompiledTemplate): boolean {
  const last = columns[columns.length - 1];
  const followsAmount = last.role === null && columns.at(-2)?.role?.column.type === 'amount';
  if (hasSides || keyColumn?.type !== 'amount' || !(last.role?.column.type === 'amount' || followsAmount)) return false;
  last.role = roles.find(({ column }) => column === keyColumn) ?? null;
  return true;
}

/** The cells of `line`, split again before a header that follows a gap wider than a space. */
function splitHeaderCells(line: Line, template: CompiledTemplate): Token[] {
  return line.cells.flatMap((cell) => {
    const parts: Token[] = [];
    let from = cell.from;
    for (const match of cell.text.includes(' ') ? template.headerLabels.match(cell.text) : []) {
      const start = cell.from + match.from;
      if (start === from || line.text[start - 1] !== ' ') continue;
      const before = line.slice(from, start);
      const isMonospace = /courier|mono/i.test(line.getFont(before));
      if (isMonospace || line.slice(start, start + 1).x0 - before.x1 < MIN_HEADER_GAP_EM * line.size) continue;
      parts.push(before);
      from = start;
    }
    return [...parts, line.slice(from, cell.to)];
  });
}

/** Adds each of `cells` above or below the stack that it overlaps. False, with no change, if one overlaps several. */
function addToStacks(stacks: Token[][], cells: readonly Token[], step: number): boolean {
  const targets = cells.map((cell) =>
    stacks.filter((stack) => stack.some((other) => measureOverlapX(cell, other) > 0)),
  );
  if (targets.some(({ length }) => length > 1)) return false;
  for (const [index, [stack]] of targets.entries()) {
    if (!stack) stacks.push([cells[index]]);
    else if (step > 0) stack.push(cells[index]);
    else stack.unshift(cells[index]);
  }
  return true;
}

function buildColumn(stack: readonly Token[], template: CompiledTemplate): PrintedColumn {
  const text = stack
    .map((cell) => cell.text)
    .join('\n')
    .replace(/-\n(?=[a-z])/g, '');
  const x0 = Math.min(...stack.map((cell) => cell.x0));
  return {
    x0,
    x1: Math.max(...stack.map((cell) => cell.x1)),
    ...findRole(text, template, stack[0].line.page.isScanned),
  };
}

/** The role whose label is the longest in `text`; of equally long ones, a debit or a credit, or else the first. */
function findRole(
  text: string,
  { headerLabels, roles }: CompiledTemplate,
  isScanned = false,
): Pick<PrintedColumn, 'role' | 'rank'> {
  if (text.endsWith(':') || text.split(' ').length > MAX_HEADER_WORD_COUNT) return { role: null, rank: 0 };
  const matches = headerLabels.match(text, isScanned).map(({ key }) => {
    const role = roles.find(({ labels }) => labels.has(key)) ?? null;
    return { role, rank: role?.labels.getIndex(key) ?? 0, length: key.split(' ').length + (role?.side ? 0.5 : 0) };
  });
  const { role = null, rank = 0 } = matches.toSorted((a, b) => b.length - a.length)[0] ?? {};
  // "Debit/Credit" heads one column of signed amounts, or of marks.
  if (role?.side && matches.some((other) => other.role?.side && other.role.side !== role.side)) {
    return { role: roles.find(({ column, side }) => column === role.column && !side) ?? null, rank: Infinity };
  }
  return { role, rank };
}

/** Headers that a table without a known one could have: each way to assign roles to its columns of amounts. */
export function inferHeaders(lines: readonly Line[], template: CompiledTemplate): Header[] {
  const { roles, keyColumn, columns } = template;
  if (!keyColumn || !isNumeric(keyColumn)) return [];
  const body = lines.filter((line) => line.cells.length > 1 && classifySummary(line, template) !== 'exact');
  const amounts = body.flatMap((line) =>
    line.amounts.filter(({ isMoney, from }) => isMoney && line.text[from - 1] === '\t'),
  );
  const clusters: PrintedColumn[] = [];
  for (const { x0, x1, line } of amounts.sort((a, b) => a.x1 - b.x1)) {
    const last = clusters.at(-1);
    if (last && x1 - last.x1 <= MAX_EDGE_OFFSET_EM * line.size)
      Object.assign(last, { x0: Math.min(last.x0, x0), x1, rank: last.rank + 1 });
    else clusters.push({ x0, x1, role: null, rank: 1 });
  }
  const kept = clusters
    .sort((a, b) => b.rank - a.rank)
    .slice(0, MAX_INFERRED_COLUMN_COUNT)
    .sort((a, b) => a.x0 - b.x0);
  const [key, debit, credit] = roles.filter(({ column }) => column === keyColumn);
  const after = roles.filter(({ column }) => isNumeric(column) && columns.indexOf(column) > columns.indexOf(keyColumn));
  const starts = debit && credit ? [[key], [debit, credit], [credit, debit]] : [[key]];
  const layouts = starts.flatMap((start) => (after.length > 0 ? [[...start, ...after], start] : [start]));
  return layouts
    .filter(({ length }) => length <= kept.length)
    .sort((a, b) => b.length - a.length)
    .map((layout) => ({
      lines: [],
      columns: kept.map(({ x0, x1 }, index) => ({
        x0,
        x1,
        role: layout[index - kept.length + layout.length] ?? null,
        rank: 0,
      })),
    }));
}

/** The tables that `header` sets side by side, as a list of checks does: its columns repeat, with a date and a key. */
export function splitRepeatedHeader({ lines, columns }: Header): Header[] {
  const period = columns.findIndex(({ role }, index) => index > 0 && role === columns[0].role);
  const group = columns.slice(0, period);
  const isRepeated =
    period >= MIN_REPEATED_COLUMN_COUNT &&
    columns.length % period === 0 &&
    columns.every(({ role }, index) => role === group[index % period].role) &&
    group.some(({ role }) => role?.column.key) &&
    group.some(({ role }) => role?.column.type === 'date');
  if (!isRepeated) return [{ lines, columns }];
  return Array.from({ length: columns.length / period }, (_, index) => ({
    lines,
    columns: columns.slice(index * period, (index + 1) * period),
  }));
}
