// The drawing orders and fonts here are those of equations that Word, MathType and LibreOffice exported.
import { describe, expect, test } from 'vitest';
import { extract, toMarkdown } from '../../src/index.ts';
import { createMathPage } from '../support/math-page.ts';
import { TestPdf } from '../support/pdf.ts';
import { cmap, trueTypeProgram, type0Font } from '../support/pdf-fonts.ts';

const FONTS = { word: 'CambriaMath', symbol: 'SymbolMT', italic: 'Serif-Italic', roman: 'Serif-Roman' };

/** Draws each item, `[text, font, x, baseline, size]`, in order, between lines of prose. */
async function convert(items, rules = []) {
  const bytes = createMathPage((pen) => {
    pen.showProse(100).showProse(112);
    for (const [text, font, x, baseline, size = 10] of items) {
      pen.size = size;
      pen.moveTo(x, baseline).show(text, FONTS[font]);
    }
    for (const [x0, x1, y] of rules) pen.page.rule(x0, y, x1, y, { width: 0.4 });
    pen.size = 10;
    pen.showProse(195);
  });
  return toMarkdown(await extract(bytes, { ocr: false }));
}

describe('Word', () => {
  test('draws the limits of an operator after its operand', async () => {
    const markdown = await convert([
      ['𝑣 =', 'word', 200, 145],
      ['∑', 'word', 217, 145],
      ['𝑐', 'word', 234, 145],
      ['𝑘', 'word', 239, 147, 7],
      ['𝑛', 'word', 222, 141, 7],
      ['𝑘=1', 'word', 222, 147.5, 7],
    ]);
    expect(markdown).toContain('$$\nv = \\sum_{k=1}^{n} c_{k}\n$$');
  });

  test('draws an accent after the scripts of its base, and a number close to the equation', async () => {
    const markdown = await convert([
      ['𝑥', 'word', 220, 145],
      ['𝑡', 'word', 225, 147, 7],
      ['ˆ', 'word', 220, 143],
      ['= 𝑦', 'word', 231, 145],
      ['(5)', 'roman', 248, 145],
    ]);
    expect(markdown).toContain('$$\n\\hat{x}_{t} = y \\tag{5}\n$$');
  });

  test('draws an invisible operator after a function name', async () => {
    expect(await convert([['𝑦 = sin\u2061𝑥', 'word', 220, 145]])).toMatch(/y = \\sin x\n/);
  });

  test('2010 maps every glyph to a space, so the characters come from the font program', async () => {
    // Glyphs 1 to 4 are in the character map. Glyph 5 is an alternate of 2, and 6 a larger size of 3.
    const program = trueTypeProgram(' 2=x', {
      head: new Array(27).fill(0),
      loca: [0, 0, 0, 1, 2, 3, 4, 5, 6],
      GSUB: [1, 0, 0, 0, 10, 1, 4, 3, 0, 1, 8, 1, 8, 1, 14, 1, 1, 2, 1, 5],
      MATH: [1, 0, 0, 0, 10, 0, 12, 0, 1, 0, 18, 1, 1, 3, 0, 1, 6, 0],
    });
    const pdf = new TestPdf();
    const toUnicode = pdf.stream(cmap(`1 beginbfrange <0001> <0007> [${'<0020> '.repeat(7)}] endbfrange`));
    const descriptor = `/DW 500 /FontDescriptor << /FontFile2 ${pdf.stream(program)} >>`;
    const page = pdf.page();
    page.resource('Font', 'M', type0Font(`/ToUnicode ${toUnicode}`, descriptor, 'CambriaMath'));
    page.raw('BT /M 10 Tf 72 700 Td <0004 0001 0003 0005 0006 0007> Tj ET');
    const { pages } = await extract(pdf.bytes(), { ocr: false });
    expect(pages[0].blocks[0].text).toBe('x =2=\ufffd');
  });
});

describe('MathType draws font by font', () => {
  test('a matrix', async () => {
    const markdown = await convert([
      [']', 'symbol', 250, 150, 26],
      ['[', 'symbol', 212, 150, 26],
      ['=', 'symbol', 205, 146],
      ['d', 'italic', 243, 154],
      ['c', 'italic', 227, 154],
      ['b', 'italic', 243, 139],
      ['a', 'italic', 227, 139],
      ['A', 'italic', 197, 146],
    ]);
    expect(markdown).toContain('A = \\begin{bmatrix} a & b \\\\ c & d \\end{bmatrix}');
  });

  test('a formula that continues a line of prose', async () => {
    const markdown = await convert([
      ['The gain of the loop is', 'roman', 72, 145],
      ['2', 'roman', 205, 147, 7],
      ['=', 'symbol', 192, 145],
      ['k', 'italic', 200, 145],
      ['g', 'italic', 184, 145],
      ['in every case shown', 'roman', 213, 145],
    ]);
    expect(markdown).toContain('The gain of the loop is $g = k_{2}$ in every case shown');
  });
});

describe('LibreOffice', () => {
  const CASES = [
    ['f', 'italic', 150, 145],
    ['=', 'symbol', 157, 145],
    ['{', 'symbol', 164, 149, 25],
    ['1', 'roman', 178, 139],
    ['x', 'italic', 195, 139],
    ['0', 'roman', 178, 152],
    ['otherwise', 'roman', 195, 152],
  ];

  test('cases end where their line of prose goes on', async () => {
    const markdown = await convert([['We know that', 'roman', 90, 145], ...CASES, ['holds here', 'roman', 243, 145]]);
    expect(markdown).toContain('\\begin{cases} 1 & x \\\\ 0 & \\mathrm{otherwise} \\end{cases}$ holds here');
  });

  test('takes some relations from the text font', async () => {
    const markdown = await convert([
      ['a', 'italic', 220, 145],
      ['−', 'symbol', 226, 145],
      ['b', 'italic', 232, 145],
      ['≤c', 'italic', 238, 145],
    ]);
    expect(markdown.replaceAll(' ', '')).toContain('$$\na-b\\leqc\n$$');
  });

  test('an enlarged radical does not make the prose beside it a subscript', async () => {
    const items = [
      ['We know that', 'roman', 72, 145],
      ['√', 'symbol', 134, 142, 15],
      ['x', 'italic', 142, 145],
      ['=', 'symbol', 150, 145],
      ['2 holds here', 'roman', 158, 145],
    ];
    expect(await convert(items, [[141.5, 148, 132]])).toContain('We know that $\\sqrt{x} = 2$ holds here');
  });
});
