import { describe, expect, test } from 'vitest';
import { toChunks, toMarkdown } from '../../src/index.ts';
import { BODY, BOLD, buildDocument, getBlocks, getOutline, paragraph, prose } from './pages.ts';

const SMALL = { ...BODY, size: 8 };
const drawBody = (page, top = 100) => paragraph(page, 'Body', 72, top, { lines: 50 });

describe('one page alone', () => {
  test('shows a header of two rows, and a footer with no page number', async () => {
    const blocks = await getBlocks((page) => {
      page.text('Hale et al. River Research (2017) 18:42', 72, 36, SMALL).text('Page 9 of 12', 490, 36, SMALL);
      page.text('https://example.org/content/18/42', 72, 46, SMALL);
      drawBody(page).text('Published by the Water Board', 72, 760, SMALL);
    });
    expect(blocks.map(({ kind }) => kind)).toEqual(['page-header', 'page-header', 'paragraph', 'page-footer']);
  });

  test('shows a stamp that runs up the side margin', async () => {
    const result = await buildDocument(1, (page) =>
      drawBody(page).text('Downloaded from example.org on 9 July 2017', 25, 500, { ...SMALL, angle: -90 }),
    );
    expect(result.pages[0].blocks.some(({ text }) => text.startsWith('Downloaded'))).toBe(true);
    expect(toMarkdown(result)).not.toContain('Downloaded');
  });

  test.each([6.75, 8, 10])('keeps a first line of %d points close to the edge', async (size) => {
    const result = await buildDocument(1, (page) => {
      page.text('The samples below were taken after the flood in March.', 34, 41, { ...BODY, size });
      paragraph(page, 'Body', 34, 66, { lines: 30, width: 540 });
    });
    expect(toMarkdown(result)).toContain('The samples below');
  });

  test('keeps a footnote of one line at the very bottom', async () => {
    const result = await buildDocument(1, (page) =>
      drawBody(page)
        .text('1', 72, 757, { ...BODY, size: 6 })
        .text('See the River Report 2017', 82, 760, SMALL),
    );
    expect(toMarkdown(result)).toContain('See the River Report');
  });

  test('keeps a total in the bottom margin', async () => {
    const result = await buildDocument(1, (page) =>
      drawBody(page).text('Total due', 72, 750, BODY).text('1250', 510, 750, BODY),
    );
    expect(toMarkdown(result)).toContain('Total due 1250');
    expect(result.pages[0].label).toBeNull();
  });
});

test('identifiers that differ on each page are kept, with no label', async () => {
  const getText = (number) => `${88_410 + 37 * number}`;
  const result = await buildDocument(4, (page, number) => drawBody(page.text(getText(number), 500, 40, SMALL)));
  for (const number of [1, 2, 3, 4]) expect(toMarkdown(result)).toContain(getText(number));
});

describe('a printed page number', () => {
  test.each([
    [(number) => `${number + 40}`, ['41', '42', '43']],
    [(number) => `Page ${number + 6} of 20`, ['7', '8', '9']],
    [(number) => ['iv', 'v', 'vi'][number - 1], ['iv', 'v', 'vi']],
    [(number) => `2-${number}`, ['2-1', '2-2', '2-3']],
    [(number) => `2024 River Survey ${number + 10}`, ['11', '12', '13']],
    [() => 'River Survey 2024', [null, null, null]],
  ])('is the label of its page: %#', async (getText, expected) => {
    const { pages } = await buildDocument(3, (page, number) => drawBody(page).text(getText(number), 290, 755, SMALL));
    expect(pages.map(({ label }) => label)).toEqual(expected);
  });

  test("yields to the file's own labels, and chunks cite the label", async () => {
    const result = await buildDocument(1, (page, _, pdf) => {
      pdf.catalog = '/PageLabels << /Nums [0 << /S /r >>] >>';
      drawBody(page).text('7', 300, 755, BODY);
    });
    expect(toChunks(result)[0].pageLabels).toEqual(['i']);
  });
});

describe('line numbers', () => {
  const lines = prose('Body', 20, 420);

  test.each([
    ['every line, on the left', 1, 50],
    ['every fourth line, on the right', 4, 540],
  ])('of %s leave the sentences, and keep their boxes', async (_, step, x) => {
    const blocks = await getBlocks((page) =>
      lines.forEach((line, index) => {
        if (index % step === 0) page.text(`${41 + index}`, x, 100 + 24 * index, SMALL);
        page.text(line, 90, 100 + 24 * index, BODY);
      }),
    );
    expect(getOutline(blocks)).toEqual(['paragraph Body', 'line-numbers 41']);
    expect(blocks[0].text).toBe(lines.join(' '));
    expect(blocks[1].lines).toHaveLength(20 / step);
    expect(blocks[1].lines[1].top).toBeCloseTo(blocks[0].lines[step].top, -1);
  });

  test('are not years', async () => {
    const blocks = await getBlocks((page) =>
      lines.forEach((line, index) => {
        page.text(`${2000 + index}`, 50, 100 + 24 * index, BODY).text(line, 90, 100 + 24 * index, BODY);
      }),
    );
    expect(blocks.map(({ kind }) => kind)).not.toContain('line-numbers');
    expect(blocks.map(({ text }) => text).join(' ')).toContain('2007');
  });

  test('are not the numbers of items', async () => {
    const result = await buildDocument(1, (page) => {
      for (let index = 0; index < 8; index++)
        paragraph(page.text(`${index + 1}`, 60, 100 + 40 * index, BODY), 'Item', 90, 100 + 40 * index, { lines: 3 });
    });
    expect(toMarkdown(result)).toMatch(/8\W+Item/);
  });
});

test.each([30, 92, 760])("a page's only line, at y = %d, is its content", async (y) => {
  const result = await buildDocument(1, (page) => page.text('JANUARY', 72, y, { size: 12 }));
  expect(toMarkdown(result)).toContain('JANUARY');
});

describe('a numbered heading at the edge of the text', () => {
  const TITLES = ['1 INTRODUCTION', '2 METHODS', '3 RESULTS'];

  test.each([
    [1, 10, 60],
    [1, 12, 40],
    [1, 12, 750],
    [3, 10, 40],
    [3, 12, 60],
    [3, 10, 750],
  ])('is kept on %d pages, at %d points and baseline %d', async (pageCount, size, baseline) => {
    const result = await buildDocument(pageCount, (page, number) =>
      drawBody(page.text(TITLES[number - 1], 72, baseline, { ...BOLD, size }), baseline > 700 ? 130 : baseline + 22),
    );
    for (const title of TITLES.slice(0, pageCount)) expect(toMarkdown(result)).toContain(title);
  });

  test.each([
    ['repeats', () => '2 Methods'],
    ['counts the pages', (number) => `${number + 10} Methods`],
  ])('is a page header if it %s', async (_, getText) => {
    const result = await buildDocument(4, (page, number) => drawBody(page.text(getText(number), 72, 40, BOLD)));
    expect(toMarkdown(result)).not.toContain('Methods');
  });
});

describe('in a side margin', () => {
  test('a repeated title and a page number are page headers', async () => {
    const result = await buildDocument(4, (page, number) => {
      page.lines(['Shift work', 'interventions'], 30, 100, { ...BODY, size: 12 });
      paragraph(page.text(`${161 + number}`, 30, 190, { ...BOLD, size: 12 }), 'Body', 130, 100, {
        lines: 50,
        width: 420,
      });
    });
    expect(toMarkdown(result)).not.toMatch(/Shift|16\d/);
    expect(result.pages.map(({ label }) => label)).toEqual(['162', '163', '164', '165']);
  });

  test('notes that differ are kept', async () => {
    const notes = ['Springs', 'Marshes', 'Mouths', 'Bridges'];
    const result = await buildDocument(4, (page, number) =>
      paragraph(page.text(notes[number - 1], 30, 220, BOLD), 'Body', 130, 100, { lines: 50, width: 420 }),
    );
    for (const note of notes) expect(toMarkdown(result)).toContain(note);
  });
});

describe.each([1, 3])('on %d pages, data at an edge is kept:', (pageCount) => {
  test.each([
    ['Invoice No. 2024-0117', 40],
    ['Invoice INV-88412', 755],
    ['Date: 12 March 2024', 40],
    ['Total EUR 1,250.00', 755],
    ['Subtotal carried forward 1,250.00', 755],
    ['Order number: 4471', 40],
  ])('%s', async (text, baseline) => {
    const result = await buildDocument(pageCount, (page) => drawBody(page).text(text, 380, baseline, SMALL));
    expect(toMarkdown(result).split(text)).toHaveLength(pageCount + 1);
  });

  test('the rows of a table', async () => {
    const result = await buildDocument(pageCount, (page) => {
      for (let row = 0; row < 53; row++) {
        const cells = [`Gauge ${row}`, `${100 + 7 * row}`, `${(row / 4).toFixed(2)}`];
        for (const [column, cell] of cells.entries()) page.text(cell, 72 + 150 * column, 36 + 14 * row, BODY);
      }
    });
    for (const name of ['Gauge 0 ', 'Gauge 52 ']) expect(toMarkdown(result).split(name)).toHaveLength(pageCount + 1);
  });
});

test.each([
  [
    "a journal's masthead",
    (page) => {
      page
        .text('RIVER AND ESTUARY RESEARCH, Feb. 2007, p. 740-749', 72, 50, SMALL)
        .text('Vol. 73, No. 3', 480, 50, SMALL);
      page.lines(
        ['0099-2240/07 doi:10.1000/RER.01885-06', 'Copyright 2007, Water Board. All Rights Reserved.'],
        72,
        59,
        SMALL,
      );
    },
  ],
  [
    'a header over a typed rule',
    (page) => page.lines(['Hale, Sediment transport in the lower river', '_'.repeat(92)], 72, 60, BODY),
  ],
  [
    'an address in the footer',
    (page) =>
      page.lines(
        ['Water Board, 12 Mill Street, Umea', 'Tel. +46 90 123 456, Fax +46 90 123 457', 'info@example.org'],
        306,
        745,
        {
          ...SMALL,
          align: 'centre',
        },
      ),
  ],
])('one page alone shows %s', async (_, draw) => {
  const blocks = await getBlocks((page) => draw(drawBody(page)));
  expect(getOutline(blocks.filter(({ kind }) => !kind.startsWith('page-')))).toEqual(['paragraph Body']);
});
