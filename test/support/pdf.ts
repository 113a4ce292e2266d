// A small PDF writer for tests.
//
//   const pdf = new TestPdf();
//   pdf.page().text('Total', 72, 100, { font: 'Helvetica-Bold' }).rule(72, 104, 300, 104);
//   await open(pdf.bytes());
//
// Positions are like the library's: points from the top left. Raw content and entries are PDF syntax, so y goes up.
import { deflateSync } from 'node:zlib';
import { Encodings, Font } from '@pdf-lib/standard-fonts';

export type Rgb = [red: number, green: number, blue: number];

export interface TextOptions {
  /** One of the 14 standard fonts, or a name given to `page.resource('Font', ...)`. Helvetica by default. */
  font?: string;
  size?: number;
  /** Parts from 0 to 1. */
  color?: Rgb;
  /** Degrees clockwise. */
  angle?: number;
  align?: 'left' | 'centre' | 'right';
  /** Operators to run inside the text object, such as `3 Tr` or `1 Tc`. */
  state?: string;
}

export interface StrokeOptions {
  width?: number;
  color?: Rgb;
}

export interface PageOptions {
  width?: number;
  height?: number;
  /** More entries for the page dictionary, such as `/Rotate 90`. */
  entries?: string;
}

const STANDARD_FONT = /^(Helvetica|Courier|Times-|Symbol$|ZapfDingbats$)/;
const binary = (text: string) => Buffer.from(text, 'latin1');
const numbers = (...values: number[]) => values.map((value) => +value.toFixed(4)).join(' ');

function readGlyphs(text: string, font: string) {
  const encoding = Encodings[font] ?? Encodings.WinAnsi;
  return Array.from(text, (character) => encoding.encodeUnicodeCodePoint(character.codePointAt(0)));
}

/** The width in points of text in a standard font. */
export function textWidth(text: string, { font = 'Helvetica', size = 12 }: TextOptions = {}): number {
  const metrics = Font.load(font as never);
  return (
    (readGlyphs(text, font).reduce((sum, { name }) => sum + (metrics.getWidthOfGlyph(name) || 0), 0) * size) / 1000
  );
}

/** Any Unicode text as a PDF text string, for titles, field values and the like. */
export const textString = (text: string): string => `<feff${Buffer.from(text, 'utf16le').swap16().toString('hex')}>`;

export class TestPage {
  /** A reference to the page, such as `4 0 R`. */
  readonly ref: string;
  readonly width: number;
  readonly height: number;
  /** More entries for the page dictionary. */
  entries: string;
  content = '';
  readonly #pdf: TestPdf;
  readonly #resources = new Map<string, Map<string, string>>();
  readonly #annotations: string[] = [];

  constructor(pdf: TestPdf, { width = 612, height = 792, entries = '' }: PageOptions) {
    this.#pdf = pdf;
    this.ref = pdf.reserve();
    this.width = width;
    this.height = height;
    this.entries = entries;
  }

  /** Shows text whose baseline starts at (x, baseline). */
  text(text: string, x: number, baseline: number, options: TextOptions = {}): this {
    const { font = 'Helvetica', size = 12, color = [0, 0, 0], angle = 0, align = 'left', state = '' } = options;
    const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
    const back = align === 'left' ? 0 : textWidth(text, options) / (align === 'right' ? 1 : 2);
    const matrix = numbers(cos, -sin, sin, cos, x - back * cos, this.height - baseline + back * sin);
    const hex = Buffer.from(readGlyphs(text, font).map(({ code }) => code)).toString('hex');
    return this.raw(`q ${numbers(...color)} rg BT /${font} ${size} Tf ${state} ${matrix} Tm <${hex}> Tj ET Q`);
  }

  /** Shows one line under another, `leading` points apart (1.2 em by default). */
  lines(lines: string[], x: number, baseline: number, options: TextOptions & { leading?: number } = {}): this {
    const leading = options.leading ?? (options.size ?? 12) * 1.2;
    for (const [i, line] of lines.entries()) this.text(line, x, baseline + i * leading, options);
    return this;
  }

  /** Strokes a straight line. */
  rule(x0: number, y0: number, x1: number, y1: number, options: StrokeOptions = {}): this {
    return this.#stroke(`${numbers(x0, this.height - y0)} m ${numbers(x1, this.height - y1)} l`, options);
  }

  /** Strokes the outline of a box. */
  rect(x0: number, top: number, x1: number, bottom: number, options: StrokeOptions = {}): this {
    return this.#stroke(`${numbers(x0, this.height - bottom, x1 - x0, bottom - top)} re`, options);
  }

  /** Fills a box. */
  fill(x0: number, top: number, x1: number, bottom: number, color: Rgb = [0, 0, 0]): this {
    return this.raw(`q ${numbers(...color)} rg ${numbers(x0, this.height - bottom, x1 - x0, bottom - top)} re f Q`);
  }

  /** Draws an image XObject in a box; by default, one grey pixel. */
  image(x0: number, top: number, x1: number, bottom: number, ref?: string): this {
    const grey = '/Subtype /Image /Width 1 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8';
    const name = `Im${this.content.length}`;
    this.resource('XObject', name, ref ?? this.#pdf.stream('\x80', grey));
    return this.raw(`q ${numbers(x1 - x0, 0, 0, bottom - top, x0, this.height - bottom)} cm /${name} Do Q`);
  }

  /** Appends operators. Standard fonts need no resource: write `/Times-Roman 10 Tf`. */
  raw(operators: string): this {
    this.content += `${operators}\n`;
    return this;
  }

  /** Names a resource, as in `resource('ExtGState', 'Half', '<< /ca 0.5 >>')`. */
  resource(kind: string, name: string, value: string): this {
    this.#resources.set(kind, (this.#resources.get(kind) ?? new Map()).set(name, value));
    return this;
  }

  /** Adds an annotation, given its entries or a reference to it, and returns the reference. */
  annotation(entriesOrRef: string): string {
    const isRef = /^\d+ 0 R$/.test(entriesOrRef);
    const ref = isRef ? entriesOrRef : this.#pdf.add(`<< /Type /Annot /P ${this.ref} ${entriesOrRef} >>`);
    this.#annotations.push(ref);
    return ref;
  }

  /** A box as a PDF rectangle, for `/Rect`. */
  rectangle(x0: number, top: number, x1: number, bottom: number): string {
    return `[${numbers(x0, this.height - bottom, x1, this.height - top)}]`;
  }

  /** The page's dictionary, given a reference to its content. */
  dictionary(contents: string): string {
    for (const [, font] of this.content.matchAll(/\/([\w-]+) [-\d.]+ Tf/g))
      if (STANDARD_FONT.test(font)) this.resource('Font', font, this.#pdf.font(font));
    const resources = [...this.#resources].map(
      ([kind, named]) => `/${kind} << ${[...named].map(([name, value]) => `/${name} ${value}`).join(' ')} >>`,
    );
    const annotations = this.#annotations.length > 0 ? `/Annots [${this.#annotations.join(' ')}]` : '';
    return `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 ${this.width} ${this.height}] /Contents ${contents}
/Resources << ${resources.join(' ')} >> ${annotations} ${this.entries} >>`;
  }

  #stroke(path: string, { width = 0.5, color = [0, 0, 0] }: StrokeOptions): this {
    return this.raw(`q ${width} w ${numbers(...color)} RG ${path} S Q`);
  }
}

export class TestPdf {
  /** More entries for the catalog, such as `/Outlines 7 0 R`. */
  catalog = '';
  /** More entries for the trailer, such as `/Info 9 0 R`. */
  trailer = '';
  readonly pages: TestPage[] = [];
  /** Object 1 is the catalog, and object 2 the root of the page tree. */
  readonly #objects: Buffer[] = [binary('null'), binary('null')];
  readonly #fonts = new Map<string, string>();
  readonly #contents = new Map<TestPage, string>();
  readonly #compress: boolean;

  /** `compress` deflates every stream that names no filter of its own. */
  constructor({ compress = false } = {}) {
    this.#compress = compress;
  }

  page(options: PageOptions = {}): TestPage {
    const page = new TestPage(this, options);
    this.pages.push(page);
    this.#contents.set(page, this.reserve());
    return page;
  }

  /** A reference to an object that `add` or `stream` will fill later, for objects that point at each other. */
  reserve(): string {
    return `${this.#objects.push(binary('null'))} 0 R`;
  }

  /** Adds an object in PDF syntax, and returns a reference to it. */
  add(body: string | Uint8Array, ref = this.reserve()): string {
    this.#objects[Number.parseInt(ref, 10) - 1] = typeof body === 'string' ? binary(body) : Buffer.from(body);
    return ref;
  }

  /** Adds a stream, and returns a reference to it. A string is written one byte a character. */
  stream(data: string | Uint8Array, entries = '', ref = this.reserve()): string {
    const plain = typeof data === 'string' ? binary(data) : data;
    const deflate = this.#compress && !entries.includes('/Filter');
    const stored = deflate ? deflateSync(plain) : plain;
    const head = `<< /Length ${stored.length} ${deflate ? '/Filter /FlateDecode ' : ''}${entries} >>\nstream\n`;
    return this.add(Buffer.concat([binary(head), stored, binary('\nendstream')]), ref);
  }

  /** A reference to one of the 14 standard fonts. */
  font(name: string): string {
    const encoding = name in Encodings ? '' : '/Encoding /WinAnsiEncoding';
    if (!this.#fonts.has(name))
      this.#fonts.set(name, this.add(`<< /Type /Font /Subtype /Type1 /BaseFont /${name} ${encoding} >>`));
    return this.#fonts.get(name);
  }

  bytes(): Uint8Array {
    for (const [page, contents] of this.#contents)
      this.add(page.dictionary(this.stream(page.content, '', contents)), page.ref);
    this.add(`<< /Type /Catalog /Pages 2 0 R ${this.catalog} >>`, '1 0 R');
    const kids = this.pages.map((page) => page.ref).join(' ');
    this.add(`<< /Type /Pages /Count ${this.pages.length} /Kids [${kids}] >>`, '2 0 R');
    return writeObjects(this.#objects, this.trailer);
  }
}

/** A whole file from the bodies of objects 1, 2, 3 and so on. Object 1 is the catalog. */
export function writeObjects(bodies: (string | Uint8Array)[], trailer = ''): Uint8Array {
  const parts: Uint8Array[] = [binary('%PDF-1.7\n%\xe2\xe3\xcf\xd3\n')];
  let offset = parts[0].length;
  let table = `xref\n0 ${bodies.length + 1}\n0000000000 65535 f \n`;
  for (const [i, body] of bodies.entries()) {
    table += `${String(offset).padStart(10, '0')} 00000 n \n`;
    for (const part of [
      binary(`${i + 1} 0 obj\n`),
      typeof body === 'string' ? binary(body) : body,
      binary('\nendobj\n'),
    ]) {
      parts.push(part);
      offset += part.length;
    }
  }
  parts.push(
    binary(`${table}trailer\n<< /Size ${bodies.length + 1} /Root 1 0 R ${trailer} >>\nstartxref\n${offset}\n%%EOF\n`),
  );
  return new Uint8Array(Buffer.concat(parts));
}

/** A one-page PDF. */
export function onePage(draw: (page: TestPage, pdf: TestPdf) => unknown, options: PageOptions = {}): Uint8Array {
  const pdf = new TestPdf();
  draw(pdf.page(options), pdf);
  return pdf.bytes();
}
