import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { extract, inferColumns, matchLabels, mergeWords, toMarkdown } from '../../src/index.ts';
import { built } from '../catalog/support.ts';
import type { TestPage } from '../support/pdf.ts';

const SMALL = { size: 7 };
const MONOSPACE = { font: 'Courier', size: 10 };
const getPairs = async (draw: (page: TestPage) => unknown, options = {}) =>
  (await built(draw)).page.pairs(options).map(({ label, value }) => [label, value]);
const getBoxes = async (draw: (page: TestPage) => unknown) =>
  (await built(draw)).page.checkboxes().map(({ label, checked }) => [label, checked]);
const crossed = (page: TestPage, x: number, y: number) =>
  page
    .rect(x, y - 9, x + 10, y + 1)
    .rule(x, y - 9, x + 10, y + 1)
    .rule(x, y + 1, x + 10, y - 9);

const ITEMS = ['Wages', 'Interest', 'Dividends', 'Refunds', 'Rent', 'Pension'];

describe('a flattened form', () => {
  const printed = (page: TestPage) =>
    page
      .text('Edition', 72, 60)
      .text('2010', 300, 60)
      .text('Office: North', 72, 80)
      .lines(ITEMS, 72, 120, { leading: 20 });
  const stamp = (page: TestPage) =>
    page.lines(
      ITEMS.map((_, i) => `${i + 1},000`),
      300,
      120,
      { ...MONOSPACE, leading: 20 },
    );
  const filled = ITEMS.map((item, i) => [item, `${i + 1},000`]);

  test('gives what was stamped on it, and not its printed numbers', async () => {
    expect(await getPairs((page) => stamp(printed(page)))).toEqual([['Office', 'North'], ...filled]);
  });

  test('is not a page that ends with a column in a font of its own', async () => {
    const draw = (page: TestPage) =>
      printed(page).text('Readings', 72, 300).lines(['1.5', '2.5', '3.5', '4.5', '5.5'], 72, 320, MONOSPACE);
    expect(await getPairs(draw)).toContainEqual(['Edition', '2010']);
  });
});

describe('a grid of drawn and symbol checkboxes', () => {
  const ROWS = ['Doors shut', 'Seats fixed', 'Belts fit'];
  /** `drawnAt` has the row and column of each drawn box. The rest are ticked symbols. */
  const grid = (drawnAt: string[], x: number) => (page: TestPage) => {
    const bold = { font: 'Helvetica-Bold' };
    const symbols = '/Type /Font /Subtype /Type1 /BaseFont /Boxes /FirstChar 65 /LastChar 65 /Widths [900]';
    page.resource('Font', 'Boxes', `<< ${symbols} /Encoding << /Differences [65 /uni2612] >> >>`);
    page
      .text('Item', 72, 100, bold)
      .text('Yes', x, 100, bold)
      .text('No', x + 60, 100, bold);
    for (const [row, name] of ROWS.entries()) {
      const y = 120 + 20 * row;
      page.text(name, 72, y);
      for (const [col, left] of [x, x + 60].entries()) {
        if (drawnAt.includes(`${row}${col}`)) page.rect(left, y - 9, left + 10, y + 1);
        else page.text('A', left, y, { font: 'Boxes' });
      }
    }
  };

  test.each([
    [['01', '10', '21'], 250],
    [['11'], 250],
    [['01', '11', '20'], 150],
  ])('gives every box its column and row: %j at %d', async (drawnAt, x) => {
    const { page } = await built(grid(drawnAt, x));
    expect(page.checkboxes().map(({ group, label, checked }) => [group, label, checked])).toEqual(
      ROWS.flatMap((name, row) => ['Yes', 'No'].map((label, col) => [name, label, !drawnAt.includes(`${row}${col}`)])),
    );
    expect(page.pairs()).toEqual([]);
  });
});

describe('pairs', () => {
  test('after colons, in one font, past an empty one', async () => {
    const draw = (page: TestPage) =>
      page.text('Name: Ada King', 72, 100).text('Phone:', 250, 100).text('Re: Fwd: lunch', 400, 100);
    expect(await getPairs(draw)).toEqual([
      ['Name', 'Ada King'],
      ['Re', 'Fwd: lunch'],
    ]);
  });

  test('on ruled and underscored blanks', async () => {
    const draw = (page: TestPage) =>
      page
        .text('Site', 72, 100)
        .rule(100, 103, 250, 103)
        .text('North Depot', 105, 100, MONOSPACE)
        .text('Owner ______________ Tenant __________', 72, 130)
        .text('Bo Li', 120, 129, MONOSPACE);
    expect(await getPairs(draw)).toEqual([
      ['Site', 'North Depot'],
      ['Owner', 'Bo Li'],
    ]);
  });

  const taxForm = (page: TestPage) => {
    page
      .text('COMPANY', 72, 100, SMALL)
      .text('Acme Ltd', 72, 113, MONOSPACE)
      .text('TOWN', 250, 100, SMALL)
      .text('Leeds', 250, 113, MONOSPACE);
    page.text('code', 72, 160, SMALL).text('amount', 250, 160, SMALL);
    for (let row = 0; row < 8; row++)
      page.text(`100${row}`, 72, 175 + 15 * row, MONOSPACE).text(`${row}.50`, 250, 175 + 15 * row, MONOSPACE);
  };

  test.each([{}, { dataFont: 'Courier' }, { templateFont: /Helvetica/ }])(
    'captions, and headers carried down, with %o',
    async (options) => {
      const pairs = await getPairs(taxForm, options);
      expect(pairs.slice(0, 2)).toEqual([
        ['COMPANY', 'Acme Ltd'],
        ['TOWN', 'Leeds'],
      ]);
      expect(pairs.slice(-2)).toEqual([
        ['code', '1007'],
        ['amount', '7.50'],
      ]);
    },
  );

  test('a value filter, and bad options', async () => {
    expect(await getPairs(taxForm, { valueFilter: /^L/g })).toEqual([['TOWN', 'Leeds']]);
    for (const options of [{ valueFilter: 'x' }, { maxRowDistance: -1 }, { columns: { minSize: 'two' } }]) {
      await expect(getPairs(taxForm, options)).rejects.toMatchObject({ code: 'BAD_OPTION' });
    }
  });

  test('a grid gives row and column labels', async () => {
    const { page } = await built((pageSpec) => {
      pageSpec.text('Budget', 200, 100).text('Actual', 300, 100);
      pageSpec
        .text('Rent', 72, 120)
        .text('1,000', 200, 120)
        .text('1,100', 300, 120)
        .text('Food', 72, 140)
        .text('400.00', 200, 140)
        .text('380.00', 300, 140);
    });
    expect(page.pairs().at(-1)).toMatchObject({
      value: '380.00',
      label: 'Food',
      rowLabel: 'Food',
      columnLabel: 'Actual',
      valueBox: { x0: 300 },
      labelBox: { x0: 72 },
    });
  });

  test('boxed characters are joined, and so are the lines of an address', async () => {
    const draw = (page: TestPage) => {
      page.text('Account', 72, 100).text('Send to:', 72, 150).lines(['Acme Ltd', 'Mill Lane'], 72, 164);
      for (const [i, digit] of [...'40 917'].entries())
        page.rect(130 + 18 * i, 87, 148 + 18 * i, 105).text(digit, 136 + 18 * i, 100, MONOSPACE);
    };
    expect(await getPairs(draw)).toEqual([
      ['Account', '40 917'],
      ['Send to', 'Acme Ltd\nMill Lane'],
    ]);
  });

  test('in boxes under captions, over captions, and in a list of one style', async () => {
    const draw = (page: TestPage) => {
      page.text('Occupation', 72, 100).rect(72, 105, 250, 123).text('Analyst', 75, 118);
      page.text('M. Gonzalez', 72, 170, { font: 'Times-Italic' }).rule(72, 174, 250, 174).text('Signature', 72, 186);
      page.lines(['Invoice', 'Terms'], 300, 250).lines(['INV-2044', 'Net thirty'], 400, 250);
    };
    expect(await getPairs(draw)).toEqual([
      ['Occupation', 'Analyst'],
      ['Signature', 'M. Gonzalez'],
      ['Invoice', 'INV-2044'],
      ['Terms', 'Net thirty'],
    ]);
  });

  test('on a blank that is drawn dot by dot', async () => {
    const draw = (page: TestPage) => {
      for (let x = 110; x < 250; x += 3) page.fill(x, 103, x + 0.7, 103.7);
      page.text('Cover', 72, 100).text('Sue Ellis', 150, 100);
    };
    expect(await getPairs(draw)).toEqual([['Cover', 'Sue Ellis']]);
  });

  test('in a cell with a small caption', async () => {
    const draw = (page: TestPage) =>
      page.rect(72, 90, 300, 116).text('Last name', 75, 99, SMALL).text('Lovelace', 75, 112, { size: 10 });
    expect(await getPairs(draw)).toEqual([['Last name', 'Lovelace']]);
  });

  test('the number of a line is not its value', async () => {
    const draw = (page: TestPage) =>
      page
        .lines(['7  Wages .........', '8  Tips ...........'], 72, 100)
        .lines(['7', '8'], 200, 100)
        .text('52,000', 250, 100);
    expect(await getPairs(draw)).toEqual([['7 Wages', '52,000']]);
  });

  test('prose under a heading has none', async () => {
    const line = 'The committee met on Tuesday and went through the whole of the plan again';
    expect(
      await getPairs((page) =>
        page.text('Minutes', 72, 80, { font: 'Helvetica-Bold' }).lines([line, line, 'before lunch.'], 72, 100),
      ),
    ).toEqual([]);
  });
});

describe('checkboxes', () => {
  test('drawn ones, with their question, and in Markdown', async () => {
    const { page, bytes } = await built((pageSpec) => {
      crossed(pageSpec.text('Result:', 72, 100).rect(120, 91, 130, 101).text('Fail', 134, 100), 180, 100).text(
        'Pass',
        194,
        100,
      );
      pageSpec.rect(240, 91, 250, 101).text('X', 241.5, 100, { size: 10 }).text('Retest', 254, 100);
    });
    expect(page.checkboxes().map(({ group, label, checked }) => [group, label, checked])).toEqual([
      ['Result', 'Fail', false],
      ['Result', 'Pass', true],
      ['Result', 'Retest', true],
    ]);
    expect(toMarkdown(await extract(bytes))).toMatch(/☐ Fail\s+☒ Pass\s+☒ Retest/);
  });

  test('labels before their boxes', async () => {
    const draw = (page: TestPage) =>
      crossed(page.text('Yes', 72, 100).rect(96, 91, 106, 101).text('No', 120, 100), 140, 100);
    expect(await getBoxes(draw)).toEqual([
      ['Yes', false],
      ['No', true],
    ]);
  });

  test('four separate sides, and a tick from a symbol font', async () => {
    const draw = (page: TestPage) =>
      page
        .rule(72, 90, 83, 90)
        .rule(72, 101, 83, 101)
        .rule(72, 90, 72, 101)
        .rule(83, 90, 83, 101)
        .text('✔', 73, 99, { font: 'ZapfDingbats', size: 10 })
        .text('Paid', 88, 100);
    expect(await getBoxes(draw)).toEqual([['Paid', true]]);
  });

  test('a white tick on a filled square, as browsers draw it', async () => {
    const draw = (page: TestPage) =>
      page
        .fill(72.2, 91.2, 81.8, 100.8, [1, 1, 1])
        .fill(72, 91, 82, 101, [0, 0.5, 1])
        .raw('q 1 G 74 696 m 76 693 l 80 699 l S Q')
        .text('Engines', 88, 100);
    expect(await getBoxes(draw)).toEqual([['Engines', true]]);
  });

  test('a black square that answers a question', async () => {
    const draw = (page: TestPage) =>
      page
        .text('Approved?', 72, 100)
        .fill(140, 91, 150, 101)
        .text('Yes', 154, 100)
        .rect(190, 91, 200, 101)
        .text('No', 204, 100);
    expect(await getBoxes(draw)).toEqual([
      ['Yes', true],
      ['No', false],
    ]);
  });

  test('in a grid, the header is the label and the row is the question', async () => {
    const { page } = await built((pageSpec) => {
      pageSpec.text('OK', 196, 80).text('Fault', 252, 80).lines(['Brakes', 'Lights'], 72, 100, { leading: 20 });
      crossed(crossed(pageSpec, 200, 100), 260, 120)
        .rect(260, 91, 270, 101)
        .rect(200, 111, 210, 121);
    });
    const checked = page.checkboxes().filter((box) => box.checked);
    expect(checked.map(({ group, label }) => [group, label])).toEqual([
      ['Brakes', 'OK'],
      ['Lights', 'Fault'],
    ]);
  });

  test('text ones', async () => {
    expect(await getBoxes((page) => page.lines(['[x] Tea', '[ ] Coffee'], 72, 100))).toEqual([
      ['Tea', true],
      ['Coffee', false],
    ]);
  });

  test.each<[string, (page: TestPage) => unknown]>([
    [
      'a black and white legend',
      (page) => page.fill(72, 91, 82, 101).text('Men', 86, 100).rect(72, 111, 82, 121).text('Women', 86, 120),
    ],
    [
      'a legend',
      (page) =>
        page.fill(72, 91, 82, 101, [1, 0, 0]).text('Sales', 86, 100).rect(72, 111, 82, 121).text('Costs', 86, 120),
    ],
    ['a marker on a line', (page) => page.rule(60, 96, 94, 96).rect(73, 92, 81, 100).text('Series', 98, 100)],
    [
      'hollow bullets',
      (page) => page.rect(72, 93, 77, 98).text('One', 86, 100).rect(72, 113, 77, 118).text('Two', 86, 120),
    ],
    [
      'symbol bullets',
      (page) => page.lines(['❑', '❑'], 72, 100, { font: 'ZapfDingbats' }).lines(['One', 'Two'], 90, 100),
    ],
    [
      'table cells',
      (page) =>
        [0, 14].map((y) =>
          page
            .rect(72, 88 + y, 86, 102 + y)
            .rect(86, 88 + y, 200, 102 + y)
            .text('Row', 90, 99 + y),
        ),
    ],
    ['a boxed number', (page) => page.rect(72, 89, 85, 102).text('7', 75, 100).text('Step', 90, 100)],
    ['the end of a proof', (page) => page.text('as claimed.', 72, 100).rect(140, 92, 148, 100)],
  ])('%s is none', async (_, draw) => expect(await getBoxes(draw)).toEqual([]));
});

test('the font inventory', async () => {
  const { page } = await built((pageSpec) =>
    pageSpec
      .text('a b', 72, 100, MONOSPACE)
      .text('cd', 72, 120, { ...MONOSPACE, size: 10.2 })
      .text('Big', 72, 150, { ...MONOSPACE, size: 20 }),
  );
  expect(page.fonts()).toMatchObject([
    { font: 'Courier', count: 4, sample: 'a b cd', monospace: true },
    { size: 20, count: 3 },
  ]);
});

describe('the parts', () => {
  const word = (text: string, x0: number, top: number, more = {}) => ({
    text,
    x0,
    top,
    x1: x0 + 6 * text.length,
    bottom: top + 10,
    ...more,
  });
  const texts = (words: { text: string }[]) => words.map(({ text }) => text);

  test('merging by proximity, by label, and only the unlabelled', () => {
    const words = [
      word('aa', 0, 0, { label: 'A' }),
      word('bb', 100, 1, { label: 'A' }),
      word('cc', 120, 0),
      word('dd', 140, 0),
    ];
    expect(texts(mergeWords(words))).toEqual(['aa', 'bb cc dd']);
    expect(texts(mergeWords(words, { by: 'label' }))).toEqual(['aa bb', 'cc', 'dd']);
    expect(texts(mergeWords(words, { by: 'unlabelled' }))).toEqual(['aa', 'bb', 'cc dd']);
  });

  test('columns are aligned on either side, and even', () => {
    const right = [word('1', 212, 0), word('22', 206, 15), word('333', 200, 30)];
    const uneven = [word('a', 0, 0), word('b', 0, 12), word('c', 0, 42)];
    expect(inferColumns([...uneven, ...right, word('far', 200, 300)])).toEqual([right]);
  });

  test('the matcher joins a wrapped header, and can be told what to ignore', () => {
    const labels = [word('Amount', 100, 0), word('due', 100, 11), word('Ref', 40, 30)];
    expect(matchLabels([word('9.99', 100, 30)], labels, { ignore: /Ref/ })).toMatchObject([
      { text: '9.99', label: 'Amount due', rowLabel: null },
    ]);
  });

  test('no part loses or repeats a value', async () => {
    const anywhere = fc.array(fc.tuple(fc.nat(60), fc.nat(60)), { maxLength: 30 });
    const holds = (positions: number[][]) => {
      const words = positions.map(([x, y], i) => word(`w${i}`, 5 * x, 5 * y));
      expect(
        texts(mergeWords(words))
          .flatMap((text) => text.split(' '))
          .sort(),
      ).toEqual(texts(words).sort());
      expect(texts(matchLabels(words.slice(5), words.slice(0, 5)))).toEqual(texts(words.slice(5)));
      const inColumns = inferColumns(words, { minSize: 2 }).flat();
      expect(new Set(inColumns).size).toBe(inColumns.length);
    };
    await fc.assert(fc.property(anywhere, holds), { seed: 1 });
  });
});
