// What invoices and statements share: a seeded style, its formats, and a writer of lines over pages.
import { TestPdf } from '../../test/support/pdf.ts';
import { LOCALES, pickWords } from './vocabulary.mjs';

export const LEFT = 45;
export const RIGHT = 560;
const FONTS = [
  ['Helvetica', 'Helvetica-Bold'],
  ['Times-Roman', 'Times-Bold'],
  ['Helvetica', 'Helvetica'],
  ['Courier', 'Courier-Bold'],
];

export function createStyle(random) {
  const locale = LOCALES[random.pick([...Object.keys(LOCALES), 'us', 'uk'])];
  const [font, boldFont] = random.pick(FONTS);
  const size = font === 'Courier' ? 7 : random.pick([8, 8.5, 9]);
  return {
    ...locale,
    words: pickWords(locale.words, random),
    font,
    boldFont,
    size,
    leading: size * random.float(1.15, 1.35),
    rowGap: random.pick([0, 3, 6, 10]),
    group: random.chance(0.85) ? random.pick(locale.group) : '',
    dateFormat: random.pick(locale.dates),
    symbolFormat: locale.mark === '.' ? (locale.symbol.length > 1 ? 'S N' : 'SN') : random.pick(['N S', 'S N', 'N C']),
    hasRowSymbols: random.chance(0.3),
    negativeFormat: random.pick(['-N', '-N', 'N-', '(N)']),
    headerAlignment: random.pick(['right', 'right', 'centre', 'left']),
    repeatsHeader: random.chance(0.7),
    colon: random.pick(['', ':']),
  };
}

export function formatMoney(cents, style, hasSymbol = style.hasRowSymbols) {
  const [whole, fraction] = (Math.abs(cents) / 100).toFixed(2).split('.');
  const digits = whole.replace(/\B(?=(\d{3})+$)/g, style.group) + style.mark + fraction;
  const parts = { N: digits, S: style.symbol, C: style.currency };
  const text = hasSymbol ? style.symbolFormat.replace(/[NSC]/g, (key) => parts[key]) : digits;
  return cents < 0 ? style.negativeFormat.replace('N', () => text) : text;
}

export const toIsoDate = (time) => new Date(time).toISOString().slice(0, 10);

export function formatDate(time, { locale, dateFormat }, format = dateFormat) {
  const [Y, M, D] = toIsoDate(time).split('-');
  const getName = (month) => new Date(time).toLocaleString(locale, { month, timeZone: 'UTC' });
  const parts = { Y, M, D, y: Y.slice(2), Month: getName('long'), Mon: getName('short') };
  return format.replace(/Month|Mon|[YMDy]/g, (key) => parts[key]);
}

export class Writer {
  pdf = new TestPdf();

  constructor(style) {
    this.style = style;
  }

  addPage() {
    this.page = this.pdf.page({ width: 595, height: 842 });
    this.y = 50;
    this.put(`${this.pdf.pages.length} / 9`, RIGHT, { align: 'right', y: 815 });
    this.put('Tel. 020 7946 0958 - Reg. 04412877', LEFT, { y: 815 });
  }

  get isFull() {
    return this.y > 740;
  }

  put(text, x, { align = 'left', isBold = false, size = this.style.size, y = this.y } = {}) {
    if (text) this.page.text(text, x, y, { font: isBold ? this.style.boldFont : this.style.font, size, align });
  }

  advance(lineCount = 1) {
    this.y += lineCount * this.style.leading;
  }

  /** A column is `{ key, title, x0, x1, isNumeric }`. */
  putHeader(columns) {
    for (const { title, x0, x1, isNumeric } of columns) {
      const align = isNumeric ? this.style.headerAlignment : 'left';
      this.put(title, { left: x0, right: x1, centre: (x0 + x1) / 2 }[align], { align, isBold: true });
    }
    this.page.rule(LEFT, this.y + 4, RIGHT, this.y + 4);
    this.advance(1.7);
  }

  putCells(columns, values, y = this.y) {
    for (const { key, x0, x1, isNumeric } of columns) {
      this.put(values[key], isNumeric ? x1 : x0, { align: isNumeric ? 'right' : 'left', y });
    }
  }

  /** Labels with their values beside them, after them in one phrase, or below them. */
  putPairs(pairs, arrangement, x) {
    for (const [index, [label, value]] of pairs.entries()) {
      if (arrangement === 'below') {
        const left = LEFT + (index * (RIGHT - LEFT)) / pairs.length;
        this.put(label, left, { isBold: true });
        this.put(value, left, { y: this.y + 1.3 * this.style.leading });
        continue;
      }
      if (arrangement === 'inline') this.put(`${label}: ${value}`, x);
      else {
        this.put(label + this.style.colon, x, { isBold: true });
        this.put(value, x + 240, { align: 'right' });
      }
      this.advance(1.2);
    }
    this.advance(arrangement === 'below' ? 3.5 : 1);
  }
}

/** Sets `x0` and `x1` of each column from its `width`. The one without a width takes the rest. */
export function arrangeColumns(columns) {
  const rest = RIGHT - LEFT - columns.reduce((sum, { width = 0 }) => sum + width, 0);
  let x = LEFT;
  return columns.map((column) => {
    const x0 = x;
    x += column.width ?? rest;
    return { ...column, x0, x1: x - 8 };
  });
}
