import { PdfError } from '../model/errors.ts';
import { createOptionError } from '../model/option-checks.ts';

/** Page numbers, or text such as `1-3,7,10-`. */
export type PageSelection = string | number | readonly number[];

const RANGE = /^\s*(\d+)\s*(?:([-–])\s*(\d*)\s*)?$/;

export function checkPageNumber(number: number, pageCount: number): void {
  if (Number.isInteger(number) && number >= 1 && number <= pageCount) return;
  if (typeof number !== 'number') throw createOptionError('a page', 'a number', number);
  throw new PdfError('PAGE_OUT_OF_RANGE', `there is no page ${number}: the document has pages 1 to ${pageCount}`);
}

/** The selected pages, each once and in ascending order. */
export function selectPages(selection: PageSelection | undefined, pageCount: number): number[] {
  if (selection === undefined) return Array.from({ length: pageCount }, (_, index) => index + 1);
  const ranges =
    typeof selection === 'string' ? parseRanges(selection) : [selection].flat().map((page) => [page, page]);
  const pages = new Set<number>();
  for (const [first, last] of ranges) {
    checkPageNumber(first, pageCount);
    if (last !== Infinity) checkPageNumber(last, pageCount);
    for (let page = first; page <= Math.min(last, pageCount); page++) pages.add(page);
  }
  return [...pages].sort((a, b) => a - b);
}

/** The first and last page of each range. `name` is the option's, for the error. */
export function parseRanges(text: string, name = 'pages'): number[][] {
  return text.split(',').map((part) => {
    const [, from, dash, to] = RANGE.exec(part) ?? [];
    const [first, last] = [Number(from), dash ? Number(to || Infinity) : Number(from)];
    if (!(first <= last)) throw createOptionError(name, 'like 1-3,7,10-', text);
    return [first, last];
  });
}

/** True if `pages` is undefined, or names `page`. */
export const includesPage = ({ pages }: { pages?: string | number }, page: number): boolean =>
  pages === undefined || parseRanges(String(pages)).some(([first, last]) => page >= first && page <= last);
