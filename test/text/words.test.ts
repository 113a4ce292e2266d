import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { getPageText } from '../../src/analysis/text/page-text.ts';
import { textWidth } from '../support/pdf.ts';
import { built, drawn } from './pages.ts';

const shown = async (operators: string) =>
  (await drawn((page) => page.raw(`BT /Helvetica 10 Tf 72 700 Td ${operators} ET`))).text();
const getText = (runs) => getPageText(built(runs), {});
const backwards = (text: string) => [...text].reverse().join('');

describe('spaces', () => {
  test('a gap is a space and a kern is not', async () => {
    expect(await shown('[(A) 80 (V) -60 (E) -250 (tight) -180 (line)] TJ')).toBe('AVE tight line');
  });

  test('the gap scales with the type, across a change of font', async () => {
    expect(await shown('/Helvetica 4 Tf [(tiny) -250] TJ /Times-Bold 4 Tf (type) Tj')).toBe('tiny type');
    expect(await shown('/Helvetica 60 Tf [(BI) -90] TJ /Times-Bold 60 Tf (G) Tj')).toBe('BIG');
  });

  test('letter-spacing splits no word', async () => {
    expect(await shown('3 Tc (ANNUAL REPORT) Tj')).toBe('ANNUAL REPORT');
    expect(await shown('2.5 Tc [(ANNUAL) -400 (REPORT)] TJ')).toBe('ANNUAL REPORT');
  });

  test('nor does tracking in part of a line, or around a short word', async () => {
    expect(await shown('(See ) Tj 2.5 Tc (THIS PART) Tj 0 Tc ( of a much longer line) Tj')).toBe(
      'See THIS PART of a much longer line',
    );
    expect(await shown('3 Tc (Spaced out words) Tj')).toBe('Spaced out words');
  });

  test('spaced digits stay apart', async () => {
    expect(await shown('4 Tc (12345) Tj')).toBe('1 2 3 4 5');
  });

  test('a space that is kerned away is no space', async () => {
    expect(await shown('[(T ) 290 (able)] TJ')).toBe('Table');
  });

  test('padding spaces under a value do not split it', async () => {
    const page = await drawn((p) => p.text('            ', 72, 100).text('06/22/2015', 74, 100));
    expect(page.text()).toBe('06/22/2015');
  });

  test('tolerances in points replace the defaults', async () => {
    const page = await drawn((p) => p.raw('BT /Helvetica 10 Tf 72 700 Td [(ab) -100 (cd) -400 (ef)] TJ ET'));
    const texts = (options) => page.words(options).map((word) => word.text);
    expect([texts({}), texts({ xTolerance: 0.5 }), texts({ xTolerance: 5 })]).toEqual([
      ['abcd', 'ef'],
      ['ab', 'cd', 'ef'],
      ['abcdef'],
    ]);
    expect(() => page.words({ xTolerance: -1 })).toThrow(/xTolerance/);
  });

  test('the words do not depend on the order of drawing', async () => {
    const words = fc.array(fc.stringMatching(/^[a-z]{3,8}$/), { minLength: 1, maxLength: 6 });
    const cases = words.chain((list) => {
      const line = list.join(' ');
      const positions = [...line].flatMap((letter, index) => (letter === ' ' ? [] : [index]));
      return fc.tuple(fc.constant(line), fc.shuffledSubarray(positions, { minLength: positions.length }));
    });
    const check = async ([line, positions]) => {
      const page = await drawn((p) => positions.map((at) => p.text(line[at], 72 + textWidth(line.slice(0, at)), 100)));
      expect(page.text()).toBe(line);
    };
    await fc.assert(fc.property(cases, check), { seed: 1, numRuns: 80 });
  });
});

describe('overprints', () => {
  test('fake bold is read once, and double letters stay', async () => {
    const page = await drawn((p) => [0, 0.3, 0.6].map((shift) => p.text('full balloon', 72 + shift, 100)));
    expect(page.text()).toBe('full balloon');
    expect(page.chars().filter((char) => char.hidden === 'overprint').length).toBeGreaterThanOrEqual(22);
  });

  test('so is text doubled glyph by glyph', async () => {
    expect(await shown('[(a) 540 (a) (l) 205 (l) (l) 205 (l)] TJ')).toBe('all');
  });

  test('a subscript under an equal superscript is no fake bold', async () => {
    const page = await drawn((p) =>
      p.text('m', 72, 100).text('2', 82, 95.6, { size: 8 }).text('21', 82, 103, { size: 8 }),
    );
    expect(page.text().normalize('NFKC')).toBe('m221');
  });

  test('a value typed over a blank stays whole', async () => {
    const page = await drawn((p) => p.text('Name: ______________', 72, 100).text('Ada Byron', 115, 99));
    expect(page.text()).toMatch(/Ada Byron/);
  });

  test('a cell that overflows into the next is not shuffled with it', async () => {
    const page = await drawn((p) =>
      p.text('POLY1305', 72, 100, { font: 'Courier' }).text('C', 93, 100, { font: 'Courier' }),
    );
    expect(page.text()).toBe('POLY1305 C');
  });

  test('an accent drawn over a letter makes one character', async () => {
    expect(await shown('[(caf) -110 (\\264) 444 (e)] TJ')).toBe('café');
  });
});

describe('superscripts', () => {
  const raised = (before: string, script: string) =>
    drawn((p) => p.text(before, 72, 100).text(script, 72 + textWidth(before), 95.5, { size: 8 }));

  test('stay on their word as a marked span', async () => {
    const [, word] = (await raised('the claim', '12')).words();
    expect(word).toMatchObject({ text: 'claim12', superscript: true, size: 12 });
    expect(word.spans.map(({ text, script }) => [text, script])).toEqual([
      ['claim', null],
      ['12', 'super'],
    ]);
  });

  test('never change a number', async () => {
    expect((await raised('4.5', '2')).text()).toBe('4.5²');
    expect((await raised('10', '-3')).text()).toBe('10⁻³');
    expect((await raised('10', '2.5')).text()).toBe('10².⁵');
  });

  test.each([
    ['only $12', '99', 'only $12.99'],
    ['only $12.50', '14', 'only $12.50¹⁴'],
    ['about 10', '12', 'about 10¹²'],
  ])('after %j, %j gives %j', async (before, script, expected) => {
    const page = await raised(before, script);
    expect(page.text()).toBe(expected);
    expect(page.words().map(({ text }) => text)).toEqual(expected.split(' '));
  });
});

describe('hyphens at the ends of lines', () => {
  const lines = (...texts: string[]) => drawn((p) => p.lines(texts, 72, 100));

  test('a broken word is joined', async () => {
    const page = await lines('a good exam-', 'ple of this');
    expect(page.text()).toBe('a good example\nof this');
    expect(page.text({ joinHyphens: false })).toBe('a good exam-\nple of this');
    expect(page.chars().filter((char) => char.hyphen).length).toBe(1);
  });

  test.each([
    [['type-stable loops are type-', 'stable here'], 'type-stable loops are type-stable\nhere'],
    [['the years 2019-', '2021 were dry'], 'the years 2019-2021\nwere dry'],
    [['an attention-', 'based model'], 'an attention-based\nmodel'],
    [['a step-by-', 'step guide'], 'a step-by-step\nguide'],
    [['the Anglo-', 'Saxon age'], 'the Anglo-Saxon\nage'],
  ])('a real hyphen is kept in %j', async (texts, expected) => {
    expect((await lines(...texts)).text()).toBe(expected);
  });
});

describe('scripts', () => {
  test('ligatures become their letters', () => {
    expect(getText([{ text: 'oﬃce ﬂoor', x: 50, y: 50 }])).toBe('office floor');
  });

  test('right-to-left text is in logical order, with digits and Latin left to right', () => {
    const visual = `${backwards('עולם')} PDF ${backwards('של')} 2027 ${backwards('שלום')}`;
    expect(getText([{ text: visual, x: 50, y: 50 }])).toBe('שלום 2027 של PDF עולם');
  });

  test('a Hebrew quotation does not turn its English line around', () => {
    expect(getText([{ text: `He said ${backwards('שלום עולם')} to me.`, x: 50, y: 50 }])).toBe(
      'He said שלום עולם to me.',
    );
  });

  test('upright glyphs placed one under another are vertical text', () => {
    const stack = (text: string, x: number) =>
      [...text].map((glyph, i) => ({ text: glyph, x, y: 50 + 10 * i, width: 10 }));
    expect(getText([...stack('吾輩は猫である', 300), ...stack('名前', 284)])).toBe('吾輩は猫である\n名前');
  });

  test('a soft hyphen shows only where it is drawn', () => {
    const undrawn = [
      { text: 'inter\u00ad', x: 50, y: 50 },
      { text: 'nal re\u00adsign', x: 75, y: 50 },
    ];
    expect(getText(undrawn)).toBe('internal re-sign');
  });

  test('Arabic shapes become base letters', () => {
    expect(getText([{ text: '\ufee1\ufefc\ufeb3', x: 50, y: 50 }])).toBe('سلام');
  });

  test('brackets face inwards however the producer names them', () => {
    for (const [left, right] of ['()', ')(']) {
      const text = `${left}${backwards('עולם')}${right} ${backwards('שלום')}`;
      expect(getText([{ text, x: 50, y: 50 }])).toBe('שלום (עולם)');
    }
  });

  test('vertical columns are read downwards from the right, with no spaces', () => {
    const column = (text: string, x: number) => ({ text, x, y: 50, width: 10, pitch: 12, down: true });
    expect(getText([column('名前はまだ無い', 284), column('吾輩は猫である', 300)])).toBe(
      '吾輩は猫である\n名前はまだ無い',
    );
  });

  test('characters beyond the basic plane stay whole', () => {
    expect(getText([{ text: 'a𝒳 𠮷b', x: 50, y: 50 }])).toBe('a𝒳 𠮷b');
  });
});
