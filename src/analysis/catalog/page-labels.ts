import type { PdfFile } from '../../engines/reader/syntax/file.ts';
import { PdfDict } from '../../engines/reader/syntax/objects.ts';
import { countLeading } from '../../model/arrays.ts';
import { KeyTree } from './key-tree.ts';

const NUMERALS = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});
/** Letters and numerals repeat as the number grows, so past this they give way to digits. */
const MAX_SPELLED_NUMBER = 100_000;

/** A function from a page's number to its label. */
export function createPageLabeller(file: PdfFile): (page: number) => string | null {
  const ranges = new KeyTree(file.catalog.dict('PageLabels'), 'Nums', file.budget)
    .entries()
    .flatMap(([index, style]) => (typeof index === 'number' ? { first: index + 1, style } : []))
    .sort((a, b) => a.first - b.first);
  return (page) => {
    const after = countLeading(ranges, ({ first }) => first <= page);
    const style = file.resolve(ranges[after - 1]?.style);
    if (!(style instanceof PdfDict)) return null;
    const number = Math.trunc(style.number('St') ?? 1) + page - ranges[after - 1].first;
    return (style.text('P') ?? '') + formatPageNumber(number, style.name('S')) || null;
  };
}

function formatPageNumber(number: number, style: string | null): string {
  if (style === null) return '';
  if (!/^[RrAa]$/.test(style) || number < 1 || number > MAX_SPELLED_NUMBER) return String(number);
  const lower = style.toLowerCase();
  const spelled =
    lower === 'r' ? toRoman(number) : String.fromCharCode(0x61 + ((number - 1) % 26)).repeat(Math.ceil(number / 26));
  return style === lower ? spelled : spelled.toUpperCase();
}

function toRoman(number: number): string {
  let spelled = '';
  let left = number;
  for (const [numeral, value] of NUMERALS) {
    spelled += numeral.repeat(Math.floor(left / value));
    left %= value;
  }
  return spelled;
}
