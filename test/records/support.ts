import { extractRecords } from '../../src/index.ts';
import { TestPdf } from '../support/pdf.ts';

/** The left edges of the first two cells of a line, and the right edges of the others. */
const EDGES = [50, 130, 400, 480, 560];

/** A PDF with a page for each of `pages`, whose lines have cells separated by `|`. */
export function typeset(...pages: string[]): TestPdf {
  const pdf = new TestPdf();
  for (const text of pages) {
    const page = pdf.page();
    for (const [row, line] of text.trim().split('\n').entries()) {
      for (const [column, cell] of line.split('|').entries()) {
        page.text(cell.trim(), EDGES[column], 60 + 12 * row, { size: 9, align: column < 2 ? 'left' : 'right' });
      }
    }
  }
  return pdf;
}

export const readAll = (template, ...pages: string[]) => extractRecords(typeset(...pages).bytes(), template);
export const readOne = async (template, ...pages: string[]) => (await readAll(template, ...pages))[0];
export const getColumn = ({ rows }, name: string) => rows.map((row) => row[name]);
export const getCodes = ({ diagnostics }) => diagnostics.map(({ code }) => code);

export const INVOICE = `
  Norvik Ltd

  Invoice number: INV-204
  Delivery date: 11/03/2025
  Invoice date: 14/03/2025

  Item | Description | Qty | Unit price | Amount
  1 | Copy paper | 3 | 0.10 | 0.30
  2 | Tax advice | 2 | 600.10 | 1,200.20
  | over two days
  | | | Subtotal | 1,200.50
  | | | VAT 20% | 240.10
  | | | Total | £1,440.60`;

export const STATEMENT = `
  Account number: 4410-2291
  Period: 15 Dec 2024 to 14 Jan 2025

  Date | Details | Paid out | Paid in | Balance
  | Opening balance | | | £100.00
  20 Dec | Corner Bakery | 12.20 | | 87.80
  | Ref 7712
  | Total Energies | 100.00 | | 12.20 DR
  02 Jan | Salary | | 1,000.00 | 987.80
  | Closing balance | | | £987.80`;
