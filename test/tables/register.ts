// A register that runs over pages with its header on the first only, and a summary table after it.
import { TestPdf } from '../support/pdf.ts';
import { drawRows, drawRules } from './support.ts';

export const REGISTER_XS = [72, 160, 300, 400, 480];
export const REGISTER_HEADER = ['Notice', 'Company', 'City', 'Workers'];
export const SUMMARY = [
  ['Month', 'Notices'],
  ['July', '71'],
  ['August', '69'],
  ['September', '61'],
];
export const ROWS_PER_PAGE = 36;

export const buildEntry = (index) => [
  `N-${100 + index}`,
  `Firm ${index} Ltd`,
  ['Leeds', 'York'][index % 2],
  `${7 * index + 3}`,
];

/** Even pages are shifted right by `facingShift`. A `hasCover` file has a page of text first. */
export function buildRegister(pageCount, { facingShift = 0, hasCover = false, header = REGISTER_HEADER } = {}) {
  const pdf = new TestPdf();
  if (hasCover) pdf.page().text('The notices of this month follow.', 72, 100);
  for (let index = 0; index < pageCount; index++) {
    const page = pdf.page();
    const xs = REGISTER_XS.map((x) => x + (index % 2) * facingShift);
    const entries = Array.from({ length: ROWS_PER_PAGE }, (_, row) => buildEntry(index * ROWS_PER_PAGE + row));
    drawRules(page, drawRows(page, index === 0 ? [header, ...entries] : entries, { xs, left: [0, 1, 2] }), xs, xs);
  }
  const page = pdf.page().text('Summary by month', 72, 90, { font: 'Helvetica-Bold', size: 14 });
  const xs = [72, 220, 340];
  drawRules(page, drawRows(page, SUMMARY, { xs }), xs, xs);
  return pdf.bytes();
}

/** The rows of a register without the border between its second and third column. */
export const buildMergedRows = (pageCount) =>
  [REGISTER_HEADER, ...Array.from({ length: pageCount * ROWS_PER_PAGE }, (_, index) => buildEntry(index))].map(
    ([notice, company, city, workers]) => [notice, `${company} ${city}`, workers],
  );
