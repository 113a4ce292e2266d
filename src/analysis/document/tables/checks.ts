// Checks a table's content for signs that its grid was misread.
import { type Box, computeEnclosingBox, roundBox } from '../../../model/box.ts';
import type { Diagnostic, DiagnosticCode } from '../../../model/diagnostic.ts';
import { CURRENCY_SIGNS } from '../../../model/numbers.ts';
import type { Cell, JoinedTable } from '../../../model/table.ts';
import { DIGIT, getClassAt, isLetterClass } from '../../text/character-classes.ts';
import { countLetters } from '../../text/predicates.ts';
import { findTotalMismatch } from './totals.ts';

export interface PageDiagnostic {
  page: number;
  diagnostic: Diagnostic;
}

/** A column holds numbers if this many of its body cells, and this ratio of those with text, are one number each. */
const MIN_NUMBER_COUNT = 3;
const MIN_NUMBER_RATIO = 0.6;
/** One column of numbers beside labels is a list of values, which needs no header. */
const MIN_HEADED_COLUMN_COUNT = 2;
const MAX_QUOTED_LENGTH = 40;

const DIGITS = '\\d(?:[\\d.,]*\\d)?';
const AMOUNT = `[-+−–]?(?:[${CURRENCY_SIGNS}] ?)?(?:\\(${DIGITS}%?\\)|${DIGITS})(?: ?%)?`;
const GROUPED_BY_SPACES = /^\D*\d{1,3}(?:\s\d{3})+(?:[.,]\d+)?\D*$/;
/** "12 (3.4)" is a value and its deviation, and "1 - 2" a range. */
const SEVERAL_NUMBERS = new RegExp(`^${AMOUNT}(?:(?: (?![(])|\\n)${AMOUNT})+$`);
const MAX_NUMBERS_LENGTH = 200;

/** At most one diagnostic of each code. */
export function checkTable(table: JoinedTable): PageDiagnostic[] {
  const found: PageDiagnostic[] = [];
  const report = (code: DiagnosticCode, message: string, row: number, box: Box): void => {
    found.push({ page: table.rowPages[row], diagnostic: { code, message, box: roundBox(box) } });
  };
  const { cells, headerRows, rows } = table;
  const numberCounts = new Int32Array(rows[0].length);
  const textCounts = new Int32Array(rows[0].length);
  const suspects: Cell[] = [];
  for (let index = 0; index < cells.length; index++) {
    const cell = cells[index];
    if (cell.row < headerRows || cell.text === '') continue;
    const groupCount = countDigitGroups(cell.text);
    if (groupCount === 1) numberCounts[cell.col]++;
    if (groupCount !== 0) textCounts[cell.col]++;
    if (groupCount > 1 && cell.col > 0) suspects.push(cell);
  }
  const isNumeric = (col: number): boolean =>
    numberCounts[col] >= MIN_NUMBER_COUNT && numberCounts[col] >= MIN_NUMBER_RATIO * textCounts[col];
  const numericColumns = rows[0].map((_, col) => col).filter((col) => col > 0 && isNumeric(col));

  if (headerRows === 0 && numericColumns.length >= MIN_HEADED_COLUMN_COUNT) {
    report('TABLE_NO_HEADER', `the table has ${numericColumns.length} columns of numbers and no header row`, 0, table);
  }
  const misfit = suspects.find((cell) => isNumeric(cell.col) && hasSeveralNumbers(cell));
  if (misfit) {
    const { row, col, text } = misfit;
    const quoted = JSON.stringify(text.slice(0, MAX_QUOTED_LENGTH));
    report('TABLE_ROW_MISFIT', `rows[${row}][${col}] is ${quoted}, in a column of single numbers`, row, misfit);
  }
  const headerRow = misfit || headerRows === 0 ? -1 : findRepeatedHeader(table, numericColumns);
  if (headerRow >= 0) {
    const box = computeEnclosingBox(cells.filter(({ row }) => row === headerRow));
    report('TABLE_ROW_MISFIT', `rows[${headerRow}] repeats the header, so it may start another table`, headerRow, box);
  }
  const mismatch = findTotalMismatch(table);
  if (mismatch) {
    const { row, col, text } = mismatch;
    report(
      'TABLE_TOTAL_MISMATCH',
      `the total ${JSON.stringify(text)} in rows[${row}][${col}] is not the sum of the rows above it`,
      row,
      mismatch,
    );
  }
  return found;
}

/** The index of a body row that has the words of a header row in all of `columns`, or -1. */
function findRepeatedHeader({ rows, headerRows }: JoinedTable, columns: readonly number[]): number {
  const headers = rows.slice(0, headerRows).filter((row) => columns.every((col) => countLetters(row[col] ?? '') > 0));
  if (columns.length < MIN_HEADED_COLUMN_COUNT || headers.length === 0) return -1;
  return rows.findIndex(
    (row, index) => index >= headerRows && headers.some((header) => columns.every((col) => header[col] === row[col])),
  );
}

/** How many words of `text` have digits; -1 if it has a letter. */
function countDigitGroups(text: string): number {
  let count = 0;
  let isCounted = false;
  for (let index = 0; index < text.length; index++) {
    const characterClass = getClassAt(text, index);
    if (isLetterClass(characterClass)) return -1;
    if (text.charCodeAt(index) <= 32) isCounted = false;
    else if (characterClass === DIGIT && !isCounted) {
      isCounted = true;
      count++;
    }
  }
  return count > 1 && GROUPED_BY_SPACES.test(text) && !text.includes('\n') ? 1 : count;
}

/** A raised number is a note's mark. */
const hasSeveralNumbers = ({ text, spans }: Cell): boolean =>
  text.length <= MAX_NUMBERS_LENGTH && SEVERAL_NUMBERS.test(text) && !spans?.some((span) => span.script);
