import { describe, expect, test } from 'vitest';
import { describeFont } from '../../src/engines/reader/fonts/describe.ts';
import { decodeGlyphName } from '../../src/engines/reader/fonts/glyph-names.ts';
import { textWidth } from '../support/pdf.ts';
import { cffProgram, cmap, trueTypeProgram, type0Font, type1Program } from '../support/pdf-fonts.ts';
import { draw, getStarts, getText, round } from './read.ts';

const WIDTHS = `/FirstChar 0 /Widths [${'500 '.repeat(256)}]`;
const simple = (entries) => `<< /Type /Font /Subtype /Type1 /BaseFont /Test ${WIDTHS} ${entries} >>`;
const differences = (names) => simple(`/Encoding << /Differences [${names}] >>`);
const embedding = (pdf, key, program) => `/FontDescriptor << /Flags 4 /${key} ${pdf.stream(program)} >>`;
const toUnicode = (pdf, sections) => `/ToUnicode ${pdf.stream(cmap(sections))}`;

const show = (string, font) =>
  draw((page, pdf) => page.resource('Font', 'F', font(pdf)).raw(`BT /F 10 Tf 100 700 Td ${string} Tj ET`));

describe('what codes mean', () => {
  test.each([
    ['WinAnsi', '<80e9ad>', () => simple('/Encoding /WinAnsiEncoding'), '€é-'],
    ['MacRoman', '<8ede>', () => simple('/Encoding /MacRomanEncoding'), 'éfi'],
    ['the standard encoding', '<27f1>', () => simple(''), '’æ'],
    ['Differences', '<414243>', () => differences('65 /Euro /f_f_i'), '€ffiC'],
    ['Symbol', '<61b7>', () => simple('/BaseFont /Symbol'), 'α•'],
    ['ZapfDingbats', '<3401>', () => simple('/BaseFont /ZapfDingbats /Encoding << /Differences [1 /a71] >>'), '✔●'],
    [
      'Wingdings',
      '<01>',
      (pdf) => simple(`/BaseFont /Wingdings ${toUnicode(pdf, 'beginbfchar <01> <f0fe> endbfchar')}`),
      '☑',
    ],
    [
      'a Type 1 program',
      '<0102>',
      (pdf) => simple(embedding(pdf, 'FontFile', type1Program({ 1: 'alpha', 2: 'fl' }))),
      'αfl',
    ],
    [
      'a CFF program',
      '<010203040506>',
      (pdf) =>
        simple(
          embedding(
            pdf,
            'FontFile3',
            cffProgram([
              [1, 34],
              [2, 228],
              [3, 'beta'],
              [4, 266],
              [5, 378],
              [6, 239],
            ]),
          ),
        ),
      'Ažβffÿ0',
    ],
    [
      'ToUnicode before the encoding, unless it holds a placeholder',
      '(ABC)',
      (pdf) => simple(toUnicode(pdf, '3 beginbfchar <41> <005a> <42> <0000> <43> <d835dc00> endbfchar')),
      'ZB𝐀',
    ],
    [
      'ToUnicode ranges',
      '<0001000200100011>',
      (pdf) =>
        type0Font(toUnicode(pdf, '2 beginbfrange <0010> <0011> [<0078> <00660074>] <0001> <0002> <03b1> endbfrange')),
      'αβxft',
    ],
    [
      'a TrueType program',
      '<00020001>',
      (pdf) => type0Font('', embedding(pdf, 'FontFile2', trueTypeProgram('aж'))),
      'жa',
    ],
    ['names that repeat the code', '<0c41>', () => differences('12 /a12 65 /a65'), 'fiA'],
    ['names that hold a code', '<010203>', () => differences('1 /G6F /G6B /G61 /G62 /G63 /G64 /G65 /G66'), 'oka'],
    ['a renumbered subset', '<0221>', () => differences('1 /g70 /g52 /g9 /g44 33 /g12'), '\ufffd\ufffd'],
    ['an unlisted symbol', '(z)', () => differences('122 /bracehtipdownleft'), '\ufffd'],
    ['nothing', '<0041>', () => type0Font(''), '\ufffd'],
    ['a missing font', '(Hi)', () => 'null', 'Hi'],
  ])('%s', async (_, string, font, text) => {
    const model = await show(string, font);
    expect([getText(model), model.engine]).toEqual([text, 'reader']);
  });

  test.each([
    ['the standard order', 36, '<002b002c>'],
    ['Unicode', 65, '<00480049>'],
  ])('the widths of an unknown font show that its glyphs are numbered by %s', async (_, first, string) => {
    const widths = [...'ABCDEFGHIJKLMNOP'].map((letter, i) => textWidth(letter, { size: 1100 }) + 20 * (i % 3));
    expect(getText(await show(string, () => type0Font('', `/W [${first} [${widths.join(' ')}]]`)))).toBe('HI');
  });

  test('glyph numbers in the standard order count only when the widths agree', async () => {
    const widths = [...'ABCDEFGHI'].map((letter) => textWidth(letter, { size: 1000 }));
    const textWith = async (list) =>
      getText(await show('<002b002c>', () => type0Font('', `/W [36 [${list.join(' ')}]]`, 'ArialMT')));
    expect([await textWith(widths), await textWith(widths.toReversed())]).toEqual(['HI', '\ufffd\ufffd']);
  });

  test.each([
    ['uni00410042', 'AB'],
    ['u1F600', '😀'],
    ['a.sc', 'a'],
    ['afii10017', 'А'],
    ['summationdisplay', '∑'],
    ['Eacutesmall', 'é'],
    ['unheardof', ''],
  ])('the glyph name %s', (name, text) => expect(decodeGlyphName(name)).toBe(text));
});

describe('advances', () => {
  test('a standard font needs no widths', async () => {
    const { glyphs } = await draw((page) => page.text('Wiß é', 0, 50, { font: 'Times-Italic' }));
    expect(glyphs.stop[4]).toBeCloseTo(textWidth('Wiß é', { font: 'Times-Italic' }), 3);
  });

  test('a width that the font leaves out comes from its TrueType program', async () => {
    const model = await show('(bab)', (pdf) =>
      simple(`/Widths [500] /Encoding /WinAnsiEncoding ${embedding(pdf, 'FontFile2', trueTypeProgram('ab'))}`),
    );
    expect([model.engine, getStarts(model)]).toEqual(['reader', [100, 102, 103]]);
  });

  test('a ligature shares its advance', async () => {
    expect(getStarts(await show('(AB)', () => differences('65 /fi')))).toEqual([100, 102.5, 105]);
  });

  test('an embedded CMap mixes code lengths, and leads to CIDs', async () => {
    const encoding = cmap(`2 begincodespacerange <00> <7f> <8000> <ffff> endcodespacerange
1 begincidrange <20> <7e> 1 endcidrange 1 begincidchar <8001> 200 endcidchar`);
    const model = await show('<41800141 20>', (pdf) =>
      type0Font(
        `/Encoding ${pdf.stream(encoding)} ${toUnicode(pdf, 'beginbfchar <20> <0020> <41> <0041> <8001> <4e00> endbfchar')}`,
        '/DW 900 /W [1 95 500]',
      ),
    );
    expect([getText(model), getStarts(model)]).toEqual(['A一A ', [100, 105, 114, 119]]);
  });

  test('vertical writing goes down the page, centred on the pen', async () => {
    const model = await show('<000100020001>', (pdf) =>
      type0Font(
        `/Encoding /Identity-V ${toUnicode(pdf, 'beginbfrange <0001> <0002> <4e00> endbfrange')}`,
        '/W2 [2 [-500 500 880]]',
      ),
    );
    const [{ frame, baseline, style }] = model.runs;
    const { x0, x1 } = frame.toPage({
      x0: 0,
      x1: 1,
      top: baseline - 10 * style.font.ascent,
      bottom: baseline + 10 * style.font.descent,
    });
    expect([frame.angle, getStarts(model), round([x0, x1])]).toEqual([90, [92, 102, 107], [95, 105]]);
  });

  test('Type 3 text has the size that its widths show', async () => {
    const type3 = (unit, width) => () =>
      `<< /Subtype /Type3 /FontMatrix [${unit} 0 0 ${unit} 0 0] /FirstChar 65 /Widths [${width}] /Encoding << /Differences [65 /A] >> >>`;
    const sizes = [await show('(A)', type3(0.01, 60)), await show('(A)', type3(0.1, 55))].map(
      ({ runs }) => runs[0].size,
    );
    expect(sizes).toEqual([10, 100]);
  });
});

describe('style', () => {
  test.each([
    ['600 600 600', true],
    ['600 280 900', false],
  ])('the fixed-pitch flag beside the widths %s', async (widths, monospace) => {
    const { runs } = await show('<0001>', () => type0Font('', `/FontDescriptor << /Flags 1 >> /W [1 [${widths}]]`));
    expect(runs[0].style.font.monospace).toBe(monospace);
  });

  test.each([
    [{ name: 'ABCDEF+Arial-BoldItalicMT' }, { name: 'Arial-BoldItalicMT', bold: true, italic: true }],
    [{ name: 'CMBX12' }, { bold: true, italic: false }],
    [{ name: 'CMTI10' }, { bold: false, italic: true }],
    [{ name: 'CMTT10' }, { monospace: true }],
    [{ name: 'NimbusRomNo9L-Medi' }, { bold: true }],
    [{ name: 'Roboto-Medium' }, { weight: 500, bold: false }],
    [{ name: 'MonotypeCorsiva' }, { monospace: false }],
    [{ name: 'MS-Mincho', flags: 1 }, { monospace: false }],
    [
      { name: 'F1', stemV: 140, italicAngle: -12, evenWidths: true },
      { bold: true, italic: true, monospace: true },
    ],
    [{ name: 'F1', weight: 400, stemV: 140 }, { bold: false }],
    [
      { name: 'F1', ascent: 9, descent: 0 },
      { ascent: 0.8, descent: 0.2 },
    ],
  ])('%j', (facts, style) => expect(describeFont(facts)).toMatchObject(style));
});
