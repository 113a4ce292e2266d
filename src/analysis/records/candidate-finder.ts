// Finds the candidates of a field: beside its labels, or by its pattern, region, font or party.
import { containsCentre, getHeight, measureOverlapY } from '../../model/box.ts';
import { buildSums, type Candidate, COST, rankCurrencies } from './candidate.ts';
import { type CompiledField, type CompiledLocator, isNumeric } from './compiled-template.ts';
import { sumDecimals, toDecimal } from './decimal.ts';
import {
  countWords,
  findAlignedCell,
  getTextWithoutDates,
  hasLabelBefore,
  hasLabelInClause,
  isBareLabel,
  isLabelCell,
  isLabelRow,
  measureQualifier,
} from './label-context.ts';
import { type AmountToken, getPageBox, type LabelToken, type Line, measureLineGap, type Token } from './line.ts';
import { findParties, type Parties } from './parties.ts';
import { findTypedValues, trimText } from './typed-values.ts';

const MAX_BELOW_GAP_EM = 2.2;
const MAX_LINES_BELOW = 5;
/** A table of taxes has a line for each rate, and one for its total. */
const MAX_COLUMN_LINES = 8;
/** A label and a value that are centred in one table row overlap by this ratio of their height. */
const MIN_ROW_OVERLAP_RATIO = 0.2;

/** Finds candidates in the lines of one record. */
export class CandidateFinder {
  readonly #lines: readonly Line[];
  /** Rows and headers of the table, whose text is rarely a field's. */
  readonly #tableLines: ReadonlySet<Line>;
  readonly #isOneRecord: boolean;
  #parties: Parties | undefined;

  constructor(lines: readonly Line[], tableLines: ReadonlySet<Line>, isOneRecord = true) {
    this.#isOneRecord = isOneRecord;
    this.#lines = lines;
    this.#tableLines = tableLines;
  }

  /** From the best to the worst. */
  find(field: CompiledField): Candidate[] {
    const lines = this.#lines;
    const candidates = field.locators.flatMap((locator, index) => {
      const found = locator.labels ? this.#findByLabel(field, locator) : this.#findAnywhere(field, locator);
      for (const candidate of found)
        candidate.cost += index === 0 ? 0 : COST.fallback + (index - 1) * COST.laterFallback;
      return found.filter((candidate) => candidate.cost <= COST.max && !isExcluded(field, candidate));
    });
    if (field.additive) candidates.push(...buildSums(candidates));
    for (const candidate of candidates) {
      const position = (candidate.tokens[0].line.index - lines[0].index) / lines.length;
      const isOnLaterPage = candidate.tokens[0].line.page !== lines[0].page;
      if (isOnLaterPage && this.#isOneRecord && !isNumeric(field) && field.pick !== 'last')
        candidate.cost += COST.laterPage;
      candidate.cost += COST.order * (field.pick === 'last' ? 1 - position : position);
    }
    return candidates.sort((a, b) => a.cost - b.cost);
  }

  #findAnywhere(field: CompiledField, locator: CompiledLocator): Candidate[] {
    const { pattern, region, font, range, party } = locator;
    if (party) {
      this.#parties ??= findParties(this.#lines, this.#tableLines);
      const name = this.#parties[party];
      return (name ? this.#findValues(field, locator, name, true) : []).map((value) => ({
        tokens: [value],
        label: null,
        cost: 0,
      }));
    }
    if (!pattern && !region && !font && field.type !== 'currency' && !range)
      return field.type === 'date' ? this.#findUnlabelledDates() : [];
    const values = this.#lines.flatMap((line) => {
      // A code in a row is that of another account or document.
      if (field.type === 'id' && !region && this.#tableLines.has(line)) return [];
      // A pattern may span cells, unless it is anchored.
      const isWhole = !region && !font && !(pattern && /^\^|\$$/.test(pattern.source));
      const areas = isWhole
        ? [line.slice(0, line.text.length)]
        : line.cells.flatMap((cell) => this.#clip(cell, locator));
      const found = areas.flatMap((area) => this.#findValues(field, locator, area, true));
      // Where a field has labels, an amount beside another's label is that one's.
      const isFallback = isNumeric(field) && field.locators[0].labels !== null;
      return isFallback && !region && !font
        ? found.filter((value) => !line.labels.some(({ to }) => to < value.from))
        : found;
    });
    if (field.type === 'text' && region && !pattern && values.length > 0) {
      return [{ tokens: values.filter(({ line }) => line.page === values[0].line.page), label: null, cost: 0 }];
    }
    if (field.type === 'currency') return rankCurrencies(values);
    return values.map((value) => ({ tokens: [value], label: null, cost: 0 }));
  }

  /** The full dates outside the table that are in no range, and that no known label claims. */
  #findUnlabelledDates(): Candidate[] {
    return this.#lines.flatMap((line) => {
      const [date] = line.dates;
      if (line.dates.length !== 1 || date.year === null || this.#tableLines.has(line)) return [];
      const cell = line.getCell(date);
      const above = this.#getLine(line, -1);
      const neighbours = [line.cells[line.cells.indexOf(cell) - 1], above && findAlignedCell(above, cell)];
      const isClaimed =
        line.labels.some(({ from }) => from >= cell.from && from < date.from) ||
        (cell.text === date.text && neighbours.some((other) => other && isBareLabel(other)));
      // A date in a sentence is seldom the document's, but one after the name of a town is.
      const rest = getTextWithoutDates(line, cell.from, cell.to);
      const isInSentence = countWords(rest) > 0 && !/^[^\d,]{2,30}, (?:\w{2,3} )?$/.test(rest);
      const cost = COST.below + (isInSentence ? COST.word : neighbours[0] ? COST.word / 2 : 0);
      return isClaimed ? [] : [{ tokens: [date], label: null, cost }];
    });
  }

  /** The parts of `cell` that are in the locator's region and font. */
  #clip(cell: Token, locator: CompiledLocator): Token[] {
    const { line } = cell;
    const parts: Token[] = [];
    let previousEnd = -1;
    for (const word of line.words) {
      if (word.to <= cell.from || word.from >= cell.to) continue;
      if (!this.#accepts(locator, line.slice(word.from, word.to))) continue;
      const from = word.from === previousEnd + 1 ? (parts.pop()?.from ?? word.from) : word.from;
      parts.push(line.slice(Math.max(from, cell.from), Math.min(word.to, cell.to)));
      previousEnd = word.to;
    }
    return parts;
  }

  #accepts({ region, font }: CompiledLocator, token: Token): boolean {
    const { page } = token.line;
    if (font !== undefined && !token.line.getFont(token).toLowerCase().includes(font.toLowerCase())) return false;
    if (!region) return true;
    if (region.page !== undefined) {
      const origin = region.page > 0 ? this.#lines[0].page.number - 1 : (this.#lines.at(-1)?.page.number ?? 0) + 1;
      if (page.number !== origin + region.page) return false;
    }
    return containsCentre(region, getPageBox(token, page));
  }

  #findByLabel(field: CompiledField, locator: CompiledLocator): Candidate[] {
    const candidates: Candidate[] = [];
    for (const line of this.#lines) {
      for (const label of line.labels) {
        if (!locator.labels?.has(label.key)) continue;
        const cost = measureQualifier(label) + (this.#tableLines.has(line) ? COST.qualifier : 0);
        if (field.type === 'id' && this.#tableLines.has(line)) continue;
        // Any word can be a text, so only a colon shows that one in a sentence is a label.
        if (field.type === 'text' && cost >= COST.qualifier && line.text[label.to] !== ':') continue;
        const isHeader = isLabelRow(line);
        const right = locator.position === 'below' || isHeader ? [] : this.#findRight(field, locator, label);
        const below = locator.position === 'right' ? [] : this.#findBelow(field, locator, label, isHeader);
        const found =
          right.length + below.length > 0 || locator.position ? [...right, ...below] : findLeft(field, label);
        for (const candidate of found) {
          candidate.cost += cost + this.#measureValue(field, candidate.tokens[0]);
          candidates.push(candidate);
        }
      }
    }
    return candidates;
  }

  #measureValue({ type }: CompiledField, { line, from }: Token): number {
    const isInteger = type === 'amount' && line.amounts.some((amount) => amount.from === from && !amount.isMoney);
    return isInteger ? COST.integer : 0;
  }

  #findRight(field: CompiledField, locator: CompiledLocator, label: LabelToken): Candidate[] {
    const { line } = label;
    const candidates: Candidate[] = [];
    const own = line.getCell(label);
    const areas = [line.slice(label.to, own.to), ...line.cells.filter((cell) => cell.from > own.from)];
    let cost = 0;
    for (const [index, area] of areas.entries()) {
      if (area.text === '') continue;
      if (index > 0 && isLabelCell(area, field)) break;
      if (field.type === 'text' && index === 0 && !/^\.? ?[:：]/.test(area.text) && countWords(area.text) > 0) {
        // Without a colon, the words that follow may be the rest of a longer label.
        cost += line.getFont(area) === line.getFont(label) ? COST.qualifier : 0;
      }
      // A remark in brackets belongs to the label.
      if (field.type === 'text' && index === 0 && (/^\(.*\):?$|^\)/.test(area.text) || isBareLabel(own))) continue;
      const values = this.#findValues(field, locator, area);
      const distance = isNumeric(field) ? 0 : (COST.distancePerEm * (area.x0 - label.x1)) / line.size;
      for (const [order, value] of values.entries()) {
        const wordCount = field.type === 'text' ? 0 : countWords(getTextWithoutDates(line, area.from, value.from));
        // A code that other words follow in a cell of its own may be part of an address.
        const restCount =
          field.type === 'id' && index > 0 ? countWords(getTextWithoutDates(line, value.to, area.to)) : 0;
        const valueCost = COST.word * (wordCount + Math.min(restCount, 1)) + COST.later * Math.min(order, 1) + distance;
        // Of several amounts on a line of totals, a 0 is the least likely to be the total.
        const isZero = isNumeric(field) && line.amounts.length > 1 && !/[1-9]/.test(value.text);
        candidates.push({ tokens: [value], label, cost: cost + valueCost + (isZero ? COST.cell : 0) });
      }
      if (values.length > 0 && !isNumeric(field)) break;
      const wordCount = countWords(getTextWithoutDates(line, area.from, area.to));
      const hasOtherValue = !isNumeric(field) && /\d/.test(area.text);
      if (values.some((value) => this.#measureValue(field, value) === 0)) cost += COST.later;
      else if (wordCount > 0 || hasOtherValue) cost += (index > 0 ? COST.cell : 0) + COST.word * wordCount;
      if (cost > COST.max) break;
    }
    return candidates.length > 0 ? candidates : this.#findOffBaseline(field, locator, label, cost);
  }

  /** Values to the right of `label` on the lines just above and below it, as in a table row that centres its cells. */
  #findOffBaseline(field: CompiledField, locator: CompiledLocator, label: LabelToken, cost: number): Candidate[] {
    const own = label.line.getCell(label);
    return [-1, 1].flatMap((step) => {
      const line = this.#getLine(label.line, step);
      const cells = (line?.cells ?? []).filter((cell) => cell.x0 > own.x1);
      const area = cells.find((cell) => countWords(cell.text) > 0 || this.#findValues(field, locator, cell).length > 0);
      if (!area || measureOverlapY(area, label) < MIN_ROW_OVERLAP_RATIO * getHeight(label)) return [];
      if (isLabelCell(area, field)) return [];
      if (this.#findValues(field, locator, area)[0]?.from !== area.from) return [];
      const values = (isNumeric(field) ? cells : [area]).flatMap((cell) => this.#findValues(field, locator, cell));
      return values.map((value, order) => ({ tokens: [value], label, cost: cost + COST.later + COST.order * order }));
    });
  }

  /** `isHeader` says that `label` is in a row of labels, so that it may head a column with empty cells. */
  #findBelow(field: CompiledField, locator: CompiledLocator, label: LabelToken, isHeader: boolean): Candidate[] {
    const own = label.line.getCell(label);
    const rest = label.line.text.slice(label.to, own.to);
    const hasOwnValue = this.#findValues(field, locator, label.line.slice(label.to, own.to)).length > 0;
    if ((hasOwnValue && /\d/.test(rest)) || /[:：]\s*\S/.test(rest)) return [];
    // "Customer VAT number" is no label of the customer's name.
    if (
      field.type === 'text' &&
      label.line.labels.some(({ from, key }) => from > label.from && from < own.to && !locator.labels?.has(key))
    )
      return [];
    const candidates: Candidate[] = [];
    const isAmountColumn = isHeader && isNumeric(field);
    let cost = (isHeader ? 0 : COST.below) + COST.word * countWords(getTextWithoutDates(label.line, label.to, own.to));
    let { bottom } = own;
    for (let step = 1; step <= (isAmountColumn ? MAX_COLUMN_LINES : MAX_LINES_BELOW); step++) {
      const line = this.#getLine(label.line, step);
      if (!line || line.box.top - bottom > MAX_BELOW_GAP_EM * Math.max(line.size, label.line.size)) break;
      const area = findAlignedCell(line, own);
      if (area || (isAmountColumn && measureLineGap(this.#getLine(line, -1) ?? line, line) < 1))
        bottom = (area ?? line.box).bottom;
      if (!area) continue;
      const isLabel =
        isLabelCell(area, field) || line.labels.some(({ from }) => from === area.from && isNumeric(field));
      const [value] = isLabel ? [] : this.#findValues(field, locator, area);
      if (value) {
        const wordCount = field.type === 'text' ? 0 : countWords(getTextWithoutDates(line, area.from, value.from));
        const isColumn = this.#tableLines.has(line) || this.#hasValueBelow(field, locator, area);
        const isPart = isColumn || (isAmountColumn && candidates.length > 0 && !isSum(value, candidates));
        const columnCost = !isPart
          ? 0
          : field.additive && !this.#tableLines.has(line)
            ? COST.later
            : COST.column + (isHeader ? COST.below : 0);
        // Under the header of the rows, a total has a label of its own.
        const isOwned = (!isAmountColumn || this.#tableLines.has(label.line)) && hasLabelBefore(area, field);
        const ownerCost = isOwned ? COST.cell : 0;
        candidates.push({
          tokens: [value],
          label,
          cost: cost + columnCost + ownerCost + 2 * COST.word * wordCount,
          isInColumn: isAmountColumn && !isOwned,
        });
        if (!field.additive && !isAmountColumn) break;
        cost += isAmountColumn ? 0 : COST.later;
      } else if (
        field.type === 'text'
          ? !locator.pattern
          : (isLabel && (candidates.length > 0 || !isAmountColumn)) || /\d/.test(area.text)
      )
        break;
      else cost += field.type === 'text' ? COST.order : isAmountColumn ? COST.order : COST.cell;
    }
    return candidates;
  }

  #hasValueBelow(field: CompiledField, locator: CompiledLocator, cell: Token): boolean {
    const line = field.type === 'text' ? undefined : this.#getLine(cell.line, 1);
    const below = line && line.box.top - cell.bottom < MAX_BELOW_GAP_EM * line.size && findAlignedCell(line, cell);
    return Boolean(below) && this.#findValues(field, locator, below as Token)[0]?.from === (below as Token).from;
  }

  #getLine(line: Line, step: number): Line | undefined {
    const other = this.#lines[line.index - this.#lines[0].index + step];
    return other?.page === line.page ? other : undefined;
  }

  /** The values of the field's type in `area`, left to right. */
  #findValues(field: CompiledField, locator: CompiledLocator, area: Token, isUnlabelled = false): Token[] {
    const { line } = area;
    if (field.type === 'text' && !isUnlabelled) area = trimText(area);
    if (area.text === '') return [];
    if (locator.pattern) {
      const indexes = locator.pattern.exec(area.text)?.indices;
      const range = indexes?.[1] ?? indexes?.[0];
      if (!range) return [];
      area = line.slice(area.from + range[0], area.from + range[1]);
      if (area.text === '') return [];
    }
    const isVerbatim = field.type === 'text' || (field.type === 'id' && locator.pattern !== null);
    return (isVerbatim ? [area] : findTypedValues(field, locator, area)).filter((value) =>
      this.#accepts(locator, value),
    );
  }
}

/** The amount before a label that ends its line, as in a statement whose descriptions are its last column. */
function findLeft(field: CompiledField, label: LabelToken): Candidate[] {
  const { line } = label;
  const amount = isNumeric(field) ? line.amounts.findLast(({ isMoney }) => isMoney) : undefined;
  const isAlone = amount && countWords(getTextWithoutDates(line, 0, label.from) + line.text.slice(label.to)) === 0;
  return isAlone && amount.to < label.from ? [{ tokens: [amount], label, cost: COST.later }] : [];
}

const isSum = (token: Token, parts: readonly Candidate[]): boolean =>
  toDecimal((token as AmountToken).value) === sumDecimals(parts.map(({ tokens }) => (tokens[0] as AmountToken).value));

function isExcluded({ excluded }: CompiledField, { tokens: [value], label }: Candidate): boolean {
  if (!excluded) return false;
  // In one cell, the label may belong to an earlier clause.
  const isApart = label !== null && label.line.getCell(label) !== value.line.getCell(value);
  return hasLabelInClause(value, excluded) || (isApart && hasLabelInClause(label, excluded));
}
