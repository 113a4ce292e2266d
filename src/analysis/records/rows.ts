// Reads the lines under headers as rows, in one of several ways.
import { measureOverlapX } from '../../model/box.ts';
import { type CompiledColumn, type CompiledTemplate, isNumeric } from './compiled-template.ts';
import { type Header, type PrintedColumn, splitRepeatedHeader } from './headers.ts';
import { countWords, getTextWithoutDates } from './label-context.ts';
import { type AmountToken, type Line, measureLineGap, overlapsAny, type Side, type Token } from './line.ts';
import { classifySummary } from './summary-lines.ts';

export interface Row {
  /** The line with its key. */
  line: Line;
  header: Header;
  /** By column name. Only text has more than one token. */
  cells: Map<string, Token[]>;
  /** From the column that its key is in. */
  side: Side | null;
  /** From the heading of its section. */
  sectionSide: Side | null;
  /** The numbers on its line that are in no column of the template. */
  spareNumbers: AmountToken[];
  /** A summary line, or the start of something else, lies between it and the row before. */
  followsBreak: boolean;
}

export interface RowOptions {
  /** How a value lies under its header. */
  alignment: 'nearest' | 'left' | 'right';
  /** Which lines are rows, of those in which other words follow a summary label: "Total Energies", "Tax advice". */
  keepsPrefixed: 'full' | 'all' | 'none';
  /** A line without a date can be a row. */
  allowsUndated: boolean;
  /** Of several columns that could be the key, the index of the one to use, by rank. */
  keyIndex: number;
}

/** A line that is further than this from the one before is not part of its row. */
const MAX_ROW_LINE_GAP_EM = 1.1;
/** The gap between two rows is at least this much wider than those inside them, if it shows where a row starts. */
const MIN_GAP_CONTRAST_EM = 0.2;
const ALIGNMENT_TOLERANCE_EM = 0.8;
const MAX_UNIT_WORD_COUNT = 2;
const MIN_FOREIGN_HEADER_CELL_COUNT = 3;

export function findColumn(
  token: Token,
  columns: readonly PrintedColumn[],
  alignment: RowOptions['alignment'],
): PrintedColumn {
  const tolerance = ALIGNMENT_TOLERANCE_EM * token.line.size;
  if (alignment === 'left') return columns.findLast(({ x0 }) => x0 <= token.x0 + tolerance) ?? columns[0];
  if (alignment === 'right') return columns.find(({ x1 }) => x1 >= token.x1 - tolerance) ?? columns[columns.length - 1];
  const measureOverlap = ({ x0, x1 }: PrintedColumn): number => Math.min(x1, token.x1) - Math.max(x0, token.x0);
  return columns.reduce((best, column) => (measureOverlap(column) > measureOverlap(best) ? column : best));
}

/** True if `amount` fills its cell, but for a unit after it, or is money at the end of a text. */
function isColumnValue(amount: AmountToken): boolean {
  const { line } = amount;
  const cell = line.getCell(amount);
  if (amount.from === cell.from) return countWords(line.text.slice(amount.to, cell.to)) <= MAX_UNIT_WORD_COUNT;
  if (line.text[amount.from - 2] === ':') return false;
  return amount.isMoney && (amount.to >= cell.to || countWords(line.text.slice(cell.from, amount.from)) === 0);
}

/** The values of one line, by column. */
interface ParsedLine extends Pick<Row, 'line' | 'cells' | 'side' | 'spareNumbers'> {
  /** It has text where only numbers belong, as a paragraph or the header of another table does. */
  isForeign: boolean;
}

class LineParser {
  readonly #template: CompiledTemplate;
  readonly #header: Header;
  readonly #options: RowOptions;
  /** The printed columns that are read, where several have one role. */
  readonly #chosen = new Set<PrintedColumn>();

  constructor(template: CompiledTemplate, header: Header, options: RowOptions) {
    this.#template = template;
    this.#header = header;
    this.#options = options;
    for (const [role, columns] of Map.groupBy(header.columns.toReversed(), (column) => column.role)) {
      if (role?.column.type === 'date') columns.reverse();
      columns.sort((a, b) => (a.rank === b.rank ? 0 : a.rank - b.rank));
      const index = role?.column.key ? Math.min(options.keyIndex, columns.length - 1) : 0;
      for (const column of role?.column.type === 'text' ? columns : [columns[index]]) this.#chosen.add(column);
    }
  }

  #getTarget(column: PrintedColumn): CompiledColumn | undefined {
    return this.#chosen.has(column) ? column.role?.column : undefined;
  }

  parse(line: Line): ParsedLine {
    const parsed: ParsedLine = { line, cells: new Map(), side: null, spareNumbers: [], isForeign: false };
    const used = [...this.#addDates(parsed), ...this.#addNumbers(parsed)].sort((a, b) => a.from - b.from);
    for (const cell of line.cells) {
      let { from, to } = cell;
      for (const token of overlapsAny(used, from, to) ? used : []) {
        if (token.to <= from || token.from >= to) continue;
        if (token.from > from + 1) to = token.from;
        // What follows a number in its cell is its unit.
        else from = 'value' in token ? to : token.to;
      }
      const text = line.slice(from, Math.max(from, to));
      const isPosition =
        text.from === 0 && /^\d{1,3}\.?$/.test(text.text) && this.#header.columns[0].role?.column.type !== 'id';
      const isRate = /^[\d.,]+ ?%$/.test(text.text);
      if (!isPosition && !isRate && /[^\s.|*-]/.test(text.text)) this.#addText(parsed, text);
    }
    return parsed;
  }

  /** Returns the dates that are no part of a text. */
  #addDates({ line, cells }: ParsedLine): Token[] {
    const { columns, lines } = this.#header;
    const { dateColumn } = this.#template;
    const hasDateHeader = columns.some(({ role }) => role?.column.type === 'date');
    return line.dates.filter((date, index) => {
      const cell = line.getCell(date);
      const followsDate = index > 0 && line.dates[index - 1].to + 1 >= date.from;
      const column = findColumn(date, columns, 'nearest');
      const isUnderHeader = column.role?.column.type === 'date' && Math.abs(date.x0 - column.x0) < line.size;
      if (!dateColumn || (date.from !== cell.from && !followsDate && !isUnderHeader)) return false;
      const isInColumn =
        lines.length > 0 && measureOverlapX(date, { ...date, x0: column.x0 - line.size, x1: column.x1 }) > 0;
      if (column.role && isNumeric(column.role.column) && (isInColumn || (date.from > 0 && lines.length > 0)))
        return false;
      if (hasDateHeader && column.role?.column.type === 'text' && date.x0 >= column.x0 - line.size) return false;
      const target = hasDateHeader ? this.#getTarget(column) : dateColumn;
      if (target?.type === 'date' && !cells.has(target.name)) cells.set(target.name, [date]);
      return true;
    });
  }

  /** Returns the numbers that are no part of a text. */
  #addNumbers(parsed: ParsedLine): Token[] {
    const { line, cells } = parsed;
    const { columns, lines } = this.#header;
    return line.amounts.filter((amount) => {
      if (!isColumnValue(amount)) return false;
      const cell = line.getCell(amount);
      const column = findColumn(amount, columns, this.#options.alignment);
      const target = this.#getTarget(column);
      const isOutside = lines.length === 0 && (amount.x1 < column.x0 || amount.x0 > column.x1);
      const isEmbedded = amount.from > cell.from && (amount.x1 < column.x0 || amount.x0 > column.x1);
      if (!target || !isNumeric(target) || isOutside || isEmbedded) {
        const isSpare =
          amount.from === cell.from &&
          (amount.to >= cell.to || (target?.type !== 'text' && !isOutside && !amount.isMoney));
        if (isSpare) parsed.spareNumbers.push(amount);
        return isSpare && (amount.isMoney || target?.type !== 'text');
      }
      if (target.type === 'amount' && !amount.isMoney && amount.to < cell.to) return false;
      // Of a debit and a credit on one line, one is 0. Of two numbers under one header, the later is the nearer.
      const earlier = cells.get(target.name)?.[0] as AmountToken | undefined;
      if (earlier && (amount.value === 0 || (earlier.isMoney && !amount.isMoney && target.key))) return true;
      // A right-aligned number under a left-aligned header may be nearer to the next one.
      const left = columns[columns.indexOf(column) - 1];
      const leftTarget = earlier?.isMoney && left ? this.#getTarget(left) : undefined;
      if (earlier && leftTarget?.type === 'amount' && !cells.has(leftTarget.name)) {
        cells.set(leftTarget.name, [earlier]);
        if (leftTarget.key) parsed.side = left.role?.side ?? null;
      } else if (earlier) parsed.spareNumbers.push(earlier);
      cells.set(target.name, [amount]);
      if (target.key) parsed.side = column.role?.side ?? null;
      return true;
    });
  }

  #addText(parsed: ParsedLine, text: Token): void {
    const { columns, lines } = this.#header;
    const { textColumn } = this.#template;
    const hasTextHeader = columns.some(({ role }) => role?.column.type === 'text');
    const start = findColumn(text, columns, 'left');
    const nearest = findColumn(text, columns, 'nearest');
    // A header may be centred over text that starts far to its left, or be much shorter than its text.
    const isUnderStart = text.x0 < start.x1 && lines.length > 0;
    const next = columns[columns.indexOf(start) + 1];
    const choices = isUnderStart ? [start, nearest] : [nearest, start, next];
    const isText = (column?: PrintedColumn): boolean => ['text', 'id'].includes(column?.role?.column.type ?? '');
    let target = choices.find(isText)?.role?.column;
    const isInNumbers = columns.some(
      ({ role, x0, x1 }) => role?.column.key && isNumeric(role.column) && text.x1 > x0 && text.x0 < x1,
    );
    if (!hasTextHeader && !isInNumbers && /[^\d\s.,%#-]/.test(text.text)) target ??= textColumn;
    if (isInNumbers && countWords(text.text) > 0) parsed.isForeign = true;
    if (target) parsed.cells.getOrInsert(target.name, []).push(text);
  }
}

/** The rows that `line` has in `tables`, which are side by side. */
function parseSideBySide(
  line: Line,
  tables: readonly Header[],
  template: CompiledTemplate,
  options: RowOptions,
): ParsedLine[] {
  const borders = tables.map(({ columns }, index) =>
    index === 0 ? -Infinity : ((tables[index - 1].columns.at(-1)?.x1 ?? 0) + columns[0].x0) / 2,
  );
  return tables
    .map((table, index) =>
      new LineParser(template, table, options).parse(line.crop(borders[index], borders[index + 1] ?? Infinity)),
    )
    .filter(({ cells }) => [template.keyColumn, template.dateColumn].every((column) => cells.has(column?.name ?? '')));
}

/** The side that `line` names, if it is the heading of a section such as "Deposits and other credits". */
function findSectionSide(line: Line, template: CompiledTemplate): Side | null {
  if (!template.hasSides || line.cells.length > 1 || line.words.length > 7 || /\d/.test(line.text)) return null;
  const roles = template.headerLabels
    .match(line.text)
    .map(({ key }) => template.roles.find(({ labels }) => labels.has(key)));
  return roles.findLast((role) => role?.side)?.side ?? null;
}

/** The rows under `headers`. `otherHeaders` end a table. */
export function readRows(
  lines: readonly Line[],
  headers: readonly Header[],
  otherHeaders: readonly Header[],
  template: CompiledTemplate,
  options: RowOptions,
): Row[] {
  const { keyColumn, dateColumn } = template;
  const headerByLine = new Map(
    [...otherHeaders, ...headers].flatMap((header) => header.lines.map((line) => [line, header] as const)),
  );
  const usedHeaders = new Set(headers);
  const rows: Row[] = [];
  let header = headers.find(({ lines }) => lines.length === 0);
  let parser = header && new LineParser(template, header, options);
  let sideBySide: Header[] = [];
  let followsBreak = false;
  let sectionSide: Side | null = null;
  /** True from a summary line that follows rows until the next header or dated row. */
  let isClosed = false;
  let hasRowSinceHeader = false;
  let block: (ParsedLine | Row)[] = [];
  const blocks = [block];
  const endBlock = (): void => {
    if (block.length === 0) return;
    block = [];
    blocks.push(block);
  };
  for (const [index, line] of lines.entries()) {
    const starting = headerByLine.get(line);
    if (starting) {
      header = usedHeaders.has(starting) ? starting : undefined;
      parser = header && new LineParser(template, header, options);
      sideBySide = header ? splitRepeatedHeader(header) : [];
      isClosed = hasRowSinceHeader = false;
      followsBreak ||= !header;
      endBlock();
      continue;
    }
    const gap = index > 0 ? measureLineGap(lines[index - 1], line) : Infinity;
    if (gap > MAX_ROW_LINE_GAP_EM) endBlock();
    // A summary line at the top of a page brings a balance forward, and so opens the table again.
    if (gap === Infinity) hasRowSinceHeader = false;
    const parsed = parser?.parse(line);
    const isDescription = block.length > 0 && parsed?.cells.size === 1;
    const side = isDescription ? null : findSectionSide(line, template);
    sectionSide = side ?? sectionSide;
    if (!header || !parsed || !keyColumn || side) continue;
    const [key] = parsed.cells.get(keyColumn.name) ?? [];
    // Away from a header, an integer is a code or a page number.
    const isStray =
      keyColumn.type === 'amount' &&
      (followsBreak || header.lines.length === 0) &&
      !(key as AmountToken | undefined)?.isMoney;
    const hasKey = key !== undefined && !isStray;
    if (sideBySide.length > 1) {
      for (const part of parseSideBySide(line, sideBySide, template, options))
        rows.push({ ...part, line, header, sectionSide, followsBreak: false });
      continue;
    }
    const hasDate = dateColumn !== undefined && parsed.cells.has(dateColumn.name);
    const summary = classifySummary(line, template);
    const isFull = dateColumn
      ? hasDate
      : parsed.cells.size + parsed.spareNumbers.filter(({ from }) => from > 0).length > 2;
    const isKept = options.keepsPrefixed === 'all' || (options.keepsPrefixed === 'full' && isFull);
    const hasMoney = hasKey || line.amounts.some(({ isMoney }) => isMoney);
    // The rate of a tax may stand in the column of prices.
    if (summary === 'exact' ? !isFull || hasDate || line.cells[0].text.includes('%') : summary && hasMoney && !isKept) {
      followsBreak = true;
      isClosed = hasRowSinceHeader;
      endBlock();
      continue;
    }
    const completesRow = block.some((other) => !('header' in other) && dateColumn && other.cells.has(dateColumn.name));
    const isDated = !dateColumn || hasDate || completesRow;
    const mayInherit =
      options.allowsUndated && !isClosed && rows.length > 0 && (block.length > 0 || countWords(line.text) > 0);
    // A list of daily balances has dates and amounts, and nothing else.
    const isBare =
      line.dates.length > 1 &&
      line.amounts.length > 1 &&
      countWords(getTextWithoutDates(line, 0, line.text.length)) === 0 &&
      parsed.spareNumbers.length > 0;
    if (hasKey && !isBare && (isDated || mayInherit)) {
      const row = { ...parsed, header, sectionSide, followsBreak };
      rows.push(row);
      block.push(row);
      followsBreak = false;
      isClosed = false;
      hasRowSinceHeader = true;
    } else if (
      key ||
      parsed.isForeign ||
      (line.cells.length >= MIN_FOREIGN_HEADER_CELL_COUNT && !/\d/.test(line.text))
    ) {
      followsBreak = true;
      endBlock();
    } else block.push(parsed);
  }
  attachLines(blocks, template);
  return rows;
}

/** Adds the lines without a key to the row above or below them. A block is a run of lines with no wide gap. */
function attachLines(blocks: readonly (ParsedLine | Row)[][], { dateColumn, columns }: CompiledTemplate): void {
  const isRow = (item: ParsedLine | Row): item is Row => 'header' in item;
  const hasDate = ({ cells }: ParsedLine | Row): boolean => dateColumn !== undefined && cells.has(dateColumn.name);
  // Some banks print the amount on the last line of a row, and the date on the first.
  const all = blocks.flat();
  const isKeyLast = all.some(
    (item, index) =>
      !isRow(item) && hasDate(item) && all[index + 1] && !hasDate(all[index + 1]) && isRow(all[index + 1]),
  );
  const attach = (row: Row, { cells, line }: ParsedLine | Row): void => {
    for (const { name, type } of columns) {
      const tokens = cells.get(name);
      if (!tokens) continue;
      if (type === 'text') row.cells.getOrInsert(name, []).push(...tokens);
      else if (!row.cells.has(name) && (type !== 'date' || line.index < row.line.index || !isKeyLast))
        row.cells.set(name, tokens);
    }
  };
  for (const block of blocks) {
    let upper = -1;
    for (let lower = 0; lower <= block.length; lower++) {
      if (lower < block.length && !isRow(block[lower])) continue;
      // The lines from `start` on belong to the lower row.
      let start = lower;
      if (lower < block.length && lower - upper > 1) {
        const dated = block.slice(upper + 1, lower).findIndex(hasDate);
        if (dated >= 0 && !hasDate(block[lower])) start = upper + 1 + dated;
        else if (isKeyLast) start = hasDate(block[lower]) ? lower : upper + 1;
        else start = findRowStart(block, upper, lower);
      }
      for (let index = upper + 1; index < lower; index++) {
        const row = block[index < start ? upper : lower];
        if (row && isRow(row)) attach(row, block[index]);
      }
      upper = lower;
    }
  }
  for (const row of all) {
    if (isRow(row)) for (const tokens of row.cells.values()) tokens.sort((a, b) => a.line.index - b.line.index);
  }
}

/** The index of the first line of the row at `lower`: the line after a gap that stands out, or else `lower`. */
function findRowStart(block: readonly Pick<Row, 'line'>[], upper: number, lower: number): number {
  const measureGapBefore = (index: number): number => measureLineGap(block[index - 1].line, block[index].line);
  if (upper < 0) {
    // Lines above the first row are its own if it overlaps them, or is centred between them and as many below.
    const below = block.slice(lower + 1, 2 * lower + 1);
    const isCentred = below.length === lower && below.every((item) => !('header' in item));
    return isCentred || measureGapBefore(lower) < -MIN_GAP_CONTRAST_EM ? 0 : lower;
  }
  let start = lower;
  for (let index = lower - 1; index > upper; index--) {
    if (measureGapBefore(index) > measureGapBefore(start) + MIN_GAP_CONTRAST_EM) start = index;
  }
  return start;
}
