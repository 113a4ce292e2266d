import { describe, expect, test } from 'vitest';
import { textWidth } from '../support/pdf.ts';
import { drawn } from './pages.ts';

describe('geometry', () => {
  test('a char has its box, origin and style', async () => {
    const page = await drawn((p) => p.text('Hi', 72, 100, { font: 'Times-BoldItalic', size: 20, color: [1, 0, 0] }));
    const [char] = page.chars();
    expect(char).toMatchObject({ text: 'H', x0: 72, origin: { x: 72, y: 100 }, size: 20, color: '#ff0000', angle: 0 });
    expect(char).toMatchObject({ font: 'Times-BoldItalic', weight: 700, italic: true, hidden: null, generated: false });
    expect(char.x1).toBeCloseTo(72 + textWidth('H', { font: 'Times-BoldItalic', size: 20 }), 1);
    expect([char.top < 87, char.bottom > 102]).toEqual([true, true]);
  });

  test('a gap gives a generated space', async () => {
    const page = await drawn((p) => p.raw('BT /Helvetica 10 Tf 72 700 Td [(ab) -300 (c)] TJ ET'));
    expect(page.chars().map((char) => char.generated)).toEqual([false, false, true, false]);
    expect(page.chars({ generated: false }).length).toBe(3);
  });

  test.each([0, 90, 180, 270])('a page rotated by %i degrees reads like the upright one', async (rotation) => {
    const page = await drawn((p) => p.lines(['first line', 'second line'], 72, 100), {
      entries: `/Rotate ${rotation}`,
    });
    expect(page.text()).toBe('first line\nsecond line');
    const origin = { 0: [72, 100], 90: [692, 72], 180: [540, 692], 270: [100, 540] }[rotation];
    expect(Object.values(page.chars()[0].origin)).toEqual(origin);
    expect(page.words()[0].angle).toBe(rotation);
  });

  test('boxes are measured from the CropBox', async () => {
    const page = await drawn((p) => p.text('x', 150, 200), { entries: '/CropBox [100 100 500 692]' });
    expect([page.width, page.height, page.chars()[0].origin]).toEqual([400, 592, { x: 50, y: 100 }]);
    expect(page.boxes.media).toEqual({ x0: -100, top: -100, x1: 512, bottom: 692 });
  });

  test('paths keep their outline and style, and backgrounds are left out unless asked for', async () => {
    const page = await drawn((p) =>
      p.fill(0, 0, 612, 792, [1, 1, 0]).raw('[3 1] 0 d').rule(10, 20, 110, 20, { width: 2 }),
    );
    const segments = [
      { type: 'move', points: [{ x: 10, y: 20 }] },
      { type: 'line', points: [{ x: 110, y: 20 }] },
    ];
    expect(page.paths()).toMatchObject([{ paint: 'stroke', lineWidth: 2, dash: [3, 1], segments }]);
    expect(page.paths({ backgrounds: true })[0]).toMatchObject({ fillColor: '#ffff00', rectangle: true });
  });
});

describe('lines and text', () => {
  test('spans split where the style changes, and join to the line', async () => {
    const page = await drawn((p) => p.raw('BT /Helvetica 10 Tf 72 700 Td (a ) Tj /Helvetica-Bold 10 Tf (bold) Tj ET'));
    const [line] = page.lines();
    expect(line.spans.map(({ text, bold }) => [text, bold])).toEqual([
      ['a ', false],
      ['bold', true],
    ]);
    expect([line.text, line.words.map((word) => word.text)]).toEqual(['a bold', ['a', 'bold']]);
  });

  test('content order follows the file', async () => {
    const page = await drawn((p) => p.text('below', 72, 200).text('above', 72, 100));
    expect([page.text(), page.text({ order: 'content' })]).toEqual(['above\nbelow', 'below\nabove']);
  });

  test('the fixed-width layout keeps columns aligned', async () => {
    const page = await drawn((p) => p.lines(['illicit little list', 'WW'], 72, 100).lines(['one', 'two'], 160, 100));
    const [first, second] = page.text({ layout: true }).split('\n');
    expect(first.indexOf('one')).toBe(second.indexOf('two'));
    expect(first).toMatch(/^illicit little list {2,}one$/);
  });
});

describe('narrowing', () => {
  const form = () =>
    drawn((p) =>
      p.text('Label', 72, 100).text('value', 300, 100, { font: 'Courier', size: 9 }).rule(72, 400, 500, 400),
    );

  test('crop keeps what is inside, at the same coordinates, and leaves the page alone', async () => {
    const page = await form();
    const part = page.crop({ x0: 250, top: 0, x1: 612, bottom: 200 });
    expect([part.words().map((word) => [word.text, word.x0]), part.paths()]).toEqual([[['value', 300]], []]);
    expect(page.text()).toBe('Label value');
    expect(() => page.crop({ x0: 5, top: 0, x1: 1, bottom: 9 })).toThrow(/box/);
  });

  test.each([{ font: /Cour/g }, { font: 'Courier' }, { size: 9 }, { size: [1, 10] }, (char) => char.x0 > 200])(
    'filter %o',
    async (filter) => expect((await form()).filter(filter).text()).toBe('value'),
  );
});

describe('search', () => {
  const prose = () =>
    drawn((p) => p.lines(['The Total cost of the sub-', 'totals (net) is a total', 'cost too.'], 72, 100));
  const found = async (query, options?) => (await prose()).search(query, options).map((match) => match.text);

  test('by case, whole word and pattern', async () => {
    expect(await found('total')).toEqual(['Total', 'total', 'total']);
    expect(await found('total', { wholeWord: true })).toEqual(['Total', 'total']);
    expect(await found('Total', { matchCase: true })).toEqual(['Total']);
    expect(await found('(net)')).toEqual(['(net)']);
    expect(await found(/c\w+ t\w+|z*/)).toEqual(['cost too']);
  });

  test('a match across a line break has a box on each line', async () => {
    const page = await prose();
    expect(page.search('total cost').map((match) => match.boxes.length)).toEqual([1, 2]);
    const [{ boxes }] = page.search('subtotals');
    expect(boxes[1].x0).toBe(72);
    expect(boxes[1].x1).toBeCloseTo(72 + textWidth('totals'), 1);
  });
});

test("a line's words, though made on demand, act as a plain property", async () => {
  const getLine = async () => (await drawn((p) => p.text('two words', 72, 100))).lines()[0];
  const plain = JSON.parse(JSON.stringify(await getLine()));
  expect(plain.words.map((word) => [word.text, word.x0])).toEqual([
    ['two', 72],
    ['words', expect.closeTo(72 + textWidth('two '), 1)],
  ]);
  for (const copy of [structuredClone, (line) => ({ ...line }), (line) => new Proxy(line, {}), Object.freeze]) {
    expect(copy(await getLine())).toStrictEqual(plain);
  }
  expect(Object.assign(await getLine(), { words: [] }).words).toEqual([]);
});
