// Draws filled values, checkboxes and FreeText annotations onto a page, so that they are text like any other.
import { type Box, getHeight, getWidth } from '../../../model/box.ts';
import { REPLACEMENT } from '../../../model/characters.ts';
import type { Matrix, PageGeometry } from '../../../model/page.ts';
import type { PageBuilder } from '../../../model/page-builder.ts';
import type { PdfFile } from '../syntax/file.ts';
import { IDENTITY, multiply, readMatrix, readRectangle, transformBox } from '../syntax/geometry.ts';
import { PdfDict, PdfRef, PdfStream } from '../syntax/objects.ts';
import { getBytes } from '../syntax/strings.ts';
import {
  findOwner,
  getInheritedNumber,
  getSelectedOptions,
  getType,
  getValues,
  hasFlag,
  isBox,
  isChecked,
  readOptions,
} from './field-entries.ts';
import { findListRows } from './list-box.ts';
import { type Setting, Typesetter } from './typesetter.ts';

/** Runs an appearance as a form XObject under `ctm`. False means that it could not be read. */
export type DrawAppearance = (stream: PdfStream, ctm: Matrix, fallbackResources: PdfDict | null) => boolean;

/** Bits of `F`: Hidden and NoView. */
const NOT_SHOWN = (1 << 1) | (1 << 5);

export const isHidden = (file: PdfFile, annotation: PdfDict): boolean =>
  ((annotation.number('F') ?? 0) & NOT_SHOWN) !== 0 ||
  (annotation.has('OC') && file.layers.isOff(annotation.dict('OC')));

/** Whether it shows text, or is a filled square, which is how text is often blacked out. */
function bearsOnText(annotation: PdfDict): boolean {
  const subtype = annotation.name('Subtype');
  if (subtype === 'Square') return annotation.list('IC').length > 0 && (annotation.number('CA') ?? 1) === 1;
  if (subtype === 'Line') return annotation.boolean('Cap') === true;
  return subtype === 'Widget' || subtype === 'FreeText' || subtype === 'Stamp' || subtype === 'Watermark';
}

export function drawAnnotations(
  file: PdfFile,
  page: PdfDict,
  geometry: PageGeometry,
  builder: PageBuilder,
  drawAppearance: DrawAppearance | null,
): void {
  const entries = page.get('Annots');
  for (const entry of Array.isArray(entries) ? entries : []) {
    // A manual has tens of thousands of links, which are not worth parsing or keeping.
    if (entry instanceof PdfRef && file.objects.skimName(entry, 'Subtype') === 'Link') continue;
    const annotation = file.resolve(entry);
    if (!(annotation instanceof PdfDict) || !bearsOnText(annotation) || isHidden(file, annotation)) continue;
    const rect = readRectangle(annotation, 'Rect');
    if (!rect || getWidth(rect) === 0 || getHeight(rect) === 0) continue;
    file.budget.check();
    new Painter(annotation, rect, file.catalog.dict('AcroForm'), geometry, builder, drawAppearance).paint();
  }
}

class Painter {
  readonly #dict: PdfDict;
  readonly #rect: Box;
  readonly #form: PdfDict | null;
  readonly #geometry: PageGeometry;
  readonly #builder: PageBuilder;
  readonly #draw: DrawAppearance | null;
  readonly #firstGlyph: number;

  constructor(
    dict: PdfDict,
    rect: Box,
    form: PdfDict | null,
    geometry: PageGeometry,
    builder: PageBuilder,
    draw: DrawAppearance | null,
  ) {
    this.#dict = dict;
    this.#rect = rect;
    this.#form = form;
    this.#geometry = geometry;
    this.#builder = builder;
    this.#draw = draw;
    this.#firstGlyph = builder.count;
  }

  paint(): void {
    const dict = this.#dict;
    if (dict.name('Subtype') === 'Widget') this.#paintWidget();
    else if (dict.name('Subtype') === 'Square') this.#drawAppearance(findAppearance(dict) ?? createFilledSquare(dict));
    else if (!isLegible(this.#drawAppearance()) && dict.name('Subtype') === 'FreeText') {
      this.#replace(dict.text('Contents')?.replace(/\r\n?/g, '\n') ?? '', true);
    }
  }

  #paintWidget(): void {
    const dict = this.#dict;
    const type = getType(dict);
    if (isBox(type)) this.#typesetter().checkbox(isChecked(dict));
    else if (type === 'text') this.#paintText();
    else if (type === 'list') this.#paintList();
    else if (type === 'combo') this.#paintValue(this.#choices(), false);
    else this.#drawAppearance();
  }

  #paintText(): void {
    const dict = this.#dict;
    if (hasFlag(dict, 'password')) return;
    const value = getValues(dict).join('\n');
    const cells = hasFlag(dict, 'comb') ? getInheritedNumber(dict, 'MaxLen') : null;
    if (cells && value !== '') this.#typesetter().comb(value, cells, this.#setting(false));
    else this.#paintValue(value, hasFlag(dict, 'multiline'));
  }

  /** The appearance of a list shows its choices only by a tint behind them, so they alone are set, each on its row. */
  #paintList(): void {
    const choices = this.#choices();
    if (choices === '') return;
    this.#drawAppearance();
    const box = transformBox(this.#rect, this.#geometry.transform);
    const rows = findListRows(this.#builder, this.#firstGlyph, box, choices.split('\n'));
    this.#replace(rows ? '' : choices, true);
    if (rows) this.#typesetter().listRows(rows, this.#setting(false));
  }

  #choices(): string {
    const options = readOptions(this.#dict);
    const labels = new Map(options.map(({ value, label }) => [value, label]));
    return getSelectedOptions(this.#dict, options)
      .map((value) => labels.get(value) ?? value)
      .join('\n');
  }

  /** The appearance, if it shows the value. A filler often leaves the old one in place. */
  #paintValue(value: string, multiline: boolean): void {
    const shown = this.#drawAppearance();
    // With no value, viewers show the appearance, unless they are told to make a new one.
    const hasValue = value !== '' || this.#form?.boolean('NeedAppearances') === true;
    const isFormatted = findOwner(this.#dict, 'AA').dict('AA')?.has('F') === true;
    if (
      hasValue &&
      !(isFormatted && isLegible(shown) ? isFormatFor(shown, value) : letters(shown) === letters(value))
    ) {
      this.#replace(value, multiline);
    }
  }

  #replace(text: string, multiline: boolean): void {
    this.#builder.discardText(this.#firstGlyph);
    if (text.trim() !== '') this.#typesetter().text(text, this.#setting(multiline));
  }

  /** Returns the text that it drew. */
  #drawAppearance(stream = findAppearance(this.#dict)): string {
    const bounds = stream && readRectangle(stream.dict, 'BBox');
    if (!stream || !bounds || !this.#draw) return '';
    const from = transformBox(bounds, readMatrix(stream.dict, 'Matrix') ?? IDENTITY);
    const to = this.#rect;
    const [scaleX, scaleY] = [getWidth(to) / getWidth(from), getHeight(to) / getHeight(from)];
    if (!Number.isFinite(scaleX * scaleY)) return '';
    const fit: Matrix = [scaleX, 0, 0, scaleY, to.x0 - from.x0 * scaleX, to.top - from.top * scaleY];
    const builder = this.#builder;
    if (!this.#draw(stream, multiply(fit, this.#geometry.transform), this.#form?.dict('DR') ?? null))
      builder.discardText(this.#firstGlyph);
    return Array.from(builder.code.subarray(this.#firstGlyph, builder.count), (code) =>
      String.fromCodePoint(code),
    ).join('');
  }

  #typesetter(): Typesetter {
    const degrees = this.#dict.dict('MK')?.number('R') ?? this.#dict.number('Rotate') ?? 0;
    return new Typesetter(this.#builder, this.#geometry, this.#rect, degrees);
  }

  #setting(multiline: boolean): Setting {
    const operators = findOwner(this.#dict, 'DA').text('DA') ?? this.#form?.text('DA') ?? '';
    const size = Number(/\s([\d.]+)\s+Tf/.exec(operators)?.[1]) || 0;
    return { size, alignment: getInheritedNumber(this.#dict, 'Q') ?? this.#form?.number('Q') ?? 0, multiline };
  }
}

function findAppearance(annotation: PdfDict): PdfStream | null {
  const appearances = annotation.dict('AP');
  return appearances?.stream('N') ?? appearances?.dict('N')?.stream(annotation.name('AS') ?? '') ?? null;
}

function createFilledSquare(annotation: PdfDict): PdfStream {
  const color = annotation.numbers('IC') ?? [0];
  const content = `${color.join(' ')} ${{ 3: 'rg', 4: 'k' }[color.length] ?? 'g'} 0 0 1 1 re f`;
  return new PdfStream(new PdfDict(annotation.store, ['BBox', [0, 0, 1, 1]]), getBytes(content));
}

const isLegible = (text: string): boolean => text.trim() !== '' && !text.includes(String.fromCharCode(REPLACEMENT));

/** Without spaces and in no order, since an appearance wraps its lines and draws Hebrew backwards. */
const letters = (text: string): string => [...text.normalize('NFKC').replace(/\s/g, '')].sort().join('');

/** A script may show a date in any way, but a number keeps the digits before its point, or is rounded up. */
function isFormatFor(shown: string, value: string): boolean {
  const number = Math.abs(Number(value));
  if (value === '') return false;
  if (Number.isNaN(number)) return true;
  const digits = shown.replace(/\D/g, '');
  return number < 1 || [Math.floor(number), Math.ceil(number)].some((whole) => digits.includes(String(whole)));
}
