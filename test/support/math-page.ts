// Typesets formulas as TeX does, in fonts that have TeX's names and glyph names and are not embedded.
import { onePage, type TestPage } from './pdf.ts';

const ADVANCE_EM = 0.5;
const GLYPH_NAMES = { '∑': 'summationdisplay', '√': 'radical', '\ufffd': 'unknownglyph' };
const FONTS = { roman: 'CMR10', italic: 'CMMI10', symbol: 'CMSY10', extension: 'CMEX10', blackboard: 'MSBM10' };

export type FontKey = keyof typeof FONTS | (string & {});

export class MathPen {
  x = 72;
  baseline = 100;
  size = 10;
  readonly page: TestPage;
  readonly #charactersByFont = new Map<string, string[]>();

  constructor(page: TestPage) {
    this.page = page;
  }

  moveTo(x: number, baseline: number): this {
    this.x = x;
    this.baseline = baseline;
    return this;
  }

  skip(ems: number): this {
    this.x += ems * this.size;
    return this;
  }

  /** Every glyph is ADVANCE_EM wide, and a space is a gap of a third of an em. */
  show(text: string, fontKey: FontKey = 'roman'): this {
    const font = FONTS[fontKey] ?? fontKey;
    const characters = this.#charactersByFont.getOrInsert(font, []);
    for (const character of text) {
      if (character === ' ') {
        this.skip(1 / 3);
        continue;
      }
      if (!characters.includes(character)) characters.push(character);
      const code = (characters.indexOf(character) + 33).toString(16);
      this.page.raw(`BT /${font} ${this.size} Tf ${this.x} ${this.page.height - this.baseline} Td <${code}> Tj ET`);
      this.skip(ADVANCE_EM);
    }
    return this;
  }

  showVariable(text: string): this {
    return this.show(text, 'italic');
  }

  showRelation(text: string, font: FontKey = 'roman'): this {
    return this.skip(0.278).show(text, font).skip(0.278);
  }

  /** Draws `rise` ems above the baseline, at `scale` times the size. */
  shift(rise: number, scale: number, draw: (pen: this) => unknown): this {
    const { baseline, size } = this;
    this.baseline -= rise * size;
    this.size *= scale;
    draw(this);
    this.baseline = baseline;
    this.size = size;
    return this;
  }

  showSuperscript(text: string, font: FontKey = 'roman'): this {
    return this.shift(0.36, 0.7, () => this.show(text, font));
  }

  showSubscript(text: string, font: FontKey = 'italic'): this {
    return this.shift(-0.15, 0.7, () => this.show(text, font));
  }

  showFraction(numerator: string, denominator: string, isDisplayed = false): this {
    const [scale, rise, drop] = isDisplayed ? [1, 0.68, -0.69] : [0.7, 0.39, -0.34];
    const measure = (text: string): number => text.length * ADVANCE_EM * scale * this.size;
    const width = Math.max(measure(numerator), measure(denominator));
    const { x: left, baseline } = this.skip(0.12);
    const showCentred = (text: string) =>
      this.moveTo(left + (width - measure(text)) / 2, this.baseline).show(text, /\d/.test(text) ? 'roman' : 'italic');
    this.shift(rise, scale, () => showCentred(numerator));
    this.page.rule(left, baseline - 0.25 * this.size, left + width, baseline - 0.25 * this.size, { width: 0.4 });
    this.shift(drop, scale, () => showCentred(denominator));
    return this.moveTo(left + width, baseline).skip(0.12);
  }

  /** Fills a line from x = 72 to about 400 with prose. */
  showProse(baseline: number): this {
    return this.moveTo(72, baseline).show('These words fill one whole line of the column so that it has two margins');
  }

  addFonts(): void {
    for (const [font, characters] of this.#charactersByFont) {
      const names = characters.map(
        (character) =>
          `/${GLYPH_NAMES[character] ?? `u${character.codePointAt(0).toString(16).toUpperCase().padStart(4, '0')}`}`,
      );
      // The unused last width keeps the font from being taken for a monospace one.
      const widths = `/FirstChar 33 /Widths [${'500 '.repeat(characters.length)} 300]`;
      const encoding = `/Encoding << /Differences [33 ${names.join(' ')}] >>`;
      this.page.resource('Font', font, `<< /Type /Font /Subtype /Type1 /BaseFont /${font} ${widths} ${encoding} >>`);
    }
  }
}

export const createMathPage = (draw: (pen: MathPen) => unknown): Uint8Array =>
  onePage((page) => {
    const pen = new MathPen(page);
    draw(pen);
    pen.addFonts();
  });
