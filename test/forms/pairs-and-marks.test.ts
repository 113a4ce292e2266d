import { describe, expect, test } from 'vitest';
import { extract, open } from '../../src/index.ts';
import { built } from '../catalog/support.ts';
import { onePage, type TestPage } from '../support/pdf.ts';
import { cmap } from '../support/pdf-fonts.ts';

const BOLD = { font: 'Helvetica-Bold', size: 10 };
const getPairs = async (draw) => (await built(draw)).page.pairs().map(({ label, value }) => [label, value]);

test('an amount keeps its CR', async () => {
  const pairs = await getPairs((page) =>
    page.text('New balance:', 72, 100).text('$47.24', 200, 100).text('CR', 252, 100, BOLD),
  );
  expect(pairs).toEqual([['New balance', '$47.24 CR']]);
});

test('the segments of a value are joined', async () => {
  const pairs = await getPairs((page) => {
    page.text('Date of birth:', 72, 100);
    for (const [index, text] of ['09', '/', '21', '/', '1970'].entries())
      page.text(text, 170 + 28 * index, 100, index % 2 ? {} : BOLD);
  });
  expect(pairs).toEqual([['Date of birth', '09/21/1970']]);
});

test('totals under a table have their own labels, not its header', async () => {
  const pairs = await getPairs((page) => {
    page.text('Item', 72, 100, BOLD).text('Price', 400, 100, BOLD).text('Amount', 520, 100, BOLD);
    for (const y of [118, 136]) page.text('Nougat', 72, y).text('4.55', 400, y).text('81.90', 520, y);
    page.text('Net', 460, 154, BOLD).text('163.80', 520, 154).text('Gross', 450, 172, BOLD).text('196.56', 520, 172);
  });
  expect(pairs.slice(-2)).toEqual([
    ['Net', '163.80'],
    ['Gross', '196.56'],
  ]);
});

test('on a right-to-left form, the label is right of its value', async () => {
  const { page } = await built((page, pdf) => {
    const map = pdf.stream(cmap('2 beginbfrange <20> <3a> <0020> <61> <7a> <05d0> endbfrange'));
    page.resource('Font', 'Hebrew', pdf.add(`<< /Type /Font /Subtype /Type1 /BaseFont /Courier /ToUnicode ${map} >>`));
    for (const [text, x, y] of [
      [':cba', 500, 700],
      ['4471', 440, 700],
      [':fed', 300, 700],
      ['2025', 240, 700],
      ['lkj :ihg', 476, 660],
    ]) {
      page.raw(`BT /Hebrew 10 Tf ${x} ${y} Td (${text}) Tj ET`);
    }
  });
  const pairs = page.pairs();
  expect(pairs.map(({ label, value }) => [label, value])).toEqual([
    ['אבג', '4471'],
    ['דהו', '2025'],
    ['זחט', 'יךכ'],
  ]);
  expect([pairs[0].labelBox.x0, pairs[0].valueBox.x0]).toEqual([500, 440]);
});

test('any dingbat ticks a drawn box', async () => {
  const { page } = await built((page) => {
    page.rect(72, 91, 82, 101).text('Married', 88, 100).rect(72, 111, 82, 121).text('Single', 88, 120);
    page.text('★', 73.5, 99, { font: 'ZapfDingbats', size: 8 });
  });
  expect(page.checkboxes().map(({ label, checked }) => [label, checked])).toEqual([
    ['Married', true],
    ['Single', false],
  ]);
});

test.each([
  ['pairs', 'levy'],
  ['checkboxes', 'inspection'],
  ['fields', 'meter'],
])('extract adds %s on request', async (option, name) => {
  const path = `examples/${name}-form.pdf`;
  const expected = (await (await open(path)).page(1))[option]();
  expect(expected).not.toEqual([]);
  expect((await extract(path, { [option]: true })).pages[0][option]).toEqual(expected);
  expect((await extract(path)).pages[0]).not.toHaveProperty(option);
});

describe('drawn marks', () => {
  const drawPath = (page: TestPage, x: number, y: number, points: number[][], paint: string) =>
    page.raw(`${points.map(([dx, dy], index) => `${x + dx} ${792 - y + dy} ${index ? 'l' : 'm'}`).join(' ')} ${paint}`);
  const tick = (page: TestPage, x: number, y: number) =>
    drawPath(
      page,
      x,
      y,
      [
        [0, 3.5],
        [3, 0],
        [9, 7.5],
      ],
      'S',
    );
  const filledTick = (page: TestPage, x: number, y: number) =>
    drawPath(
      page,
      x,
      y,
      [
        [0, 3.5],
        [3, 0],
        [9, 7],
        [8, 8],
        [3, 2],
        [1, 4.5],
      ],
      'f',
    );
  const cross = (page: TestPage, x: number, y: number) =>
    page.rule(x + 1, y - 7, x + 8, y).rule(x + 1, y, x + 8, y - 7);
  const readMarks = async (draw: (page: TestPage) => unknown) => {
    const { pages } = await extract(
      onePage((page) => draw(page.lines(['Alder', 'Birch', 'Cedar'], 72, 100, { leading: 20 }))),
      { tables: false },
    );
    return pages[0].blocks.flatMap(({ text }) => text.match(/[✓✗]/g) ?? []).join('');
  };

  test('become characters on rows of text', async () => {
    expect(await readMarks((page) => filledTick(cross(tick(page, 120, 100), 120, 120), 120, 140))).toBe('✓✗✓');
  });

  test('are not a logo, or the markers of a chart', async () => {
    expect(await readMarks((page) => tick(page, 120, 100))).toBe('');
    expect(await readMarks((page) => cross(cross(page, 120, 100), 120, 120))).toBe('');
    expect(
      await readMarks((page) =>
        tick(tick(page, 120, 100), 200, 100)
          .rule(100, 110, 150, 85)
          .rule(180, 110, 230, 85),
      ),
    ).toBe('');
  });
});
