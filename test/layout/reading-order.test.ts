import { describe, expect, test } from 'vitest';
import { textWidth } from '../support/pdf.ts';
import { BODY, BOLD, getBlocks, getOutline, getPage, LEADING, paragraph, prose, signposts } from './pages.ts';

const column = { lines: 8, width: 220 };

describe('columns', () => {
  test('are read in turn, between what spans them', async () => {
    const page = await getPage((page) => {
      paragraph(page, 'ABOVE', 72, 100);
      paragraph(page, 'LEFT', 72, 170, { ...column, ending: 'FOOT.' });
      paragraph(page, 'RIGHT', 312, 170, column);
      paragraph(page, 'BELOW', 72, 290);
    });
    expect(signposts(page.text())).toEqual(['ABOVE', 'LEFT', 'FOOT', 'RIGHT', 'BELOW']);
  });

  test('are read from the left when the right one is drawn first and out of step', async () => {
    const page = await getPage((page) => {
      paragraph(page, 'RIGHT', 312, 175, column);
      paragraph(page, 'LEFT', 72, 170, { ...column, ending: 'FOOT.' });
    });
    expect(signposts(page.text())).toEqual(['LEFT', 'FOOT', 'RIGHT']);
  });

  test('are read in turn when they are drawn row by row', async () => {
    const columns = ['ONE', 'TWO', 'THREE'].map((name) => prose(name, 10, 150, `${name}END.`));
    const page = await getPage((page) => {
      for (let row = 0; row < 10; row++) {
        for (const [i, lines] of columns.entries()) page.text(lines[row], 60 + 170 * i, 100 + row * LEADING, BODY);
      }
    });
    expect(signposts(page.text())).toEqual(['ONE', 'ONEEND', 'TWO', 'TWOEND', 'THREE', 'THREEEND']);
  });

  test('do not take in a page header that is drawn last', async () => {
    const page = await getPage((page) => {
      paragraph(page, 'LEFT', 72, 100, column);
      paragraph(page, 'RIGHT', 312, 100, column);
      page.text('AUTHOR', 72, 60, BODY).text('JOURNAL', 480, 60, BODY);
    });
    expect(signposts(page.text())).toEqual(['AUTHOR', 'JOURNAL', 'LEFT', 'RIGHT']);
  });

  test('start at the right on a right-to-left page', async () => {
    const page = await getPage((page, pdf) => {
      const map = pdf.stream(
        '1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfrange <61> <7a> <05d0> endbfrange',
      );
      page.resource(
        'Font',
        'Hebrew',
        pdf.add(`<< /Type /Font /Subtype /Type1 /BaseFont /Courier /ToUnicode ${map} >>`),
      );
      for (const [x, word] of [
        [72, 'aaaa'],
        [330, 'bbbb'],
      ] as const) {
        const line = `(${Array(7).fill(word).join(' ')}) '`;
        page.raw(`BT /Hebrew 10 Tf 12 TL ${x} 700 Td ${line.repeat(6)} ET`);
      }
    });
    expect(page.text()).toMatch(/^[ב\s]+[א\s]+$/);
  });
});

describe('rows', () => {
  const rows = ['North', 'South', 'East', 'West', 'Centre', 'Coast', 'Hills'].map((name, i) => [
    `${name} region`,
    `${i + 1}20`,
    `${i}.5`,
  ]);
  const text = rows.map((row) => row.join(' ')).join('\n');

  test('of a table are read across', async () => {
    const page = await getPage((page) => {
      for (const [r, row] of rows.entries())
        for (const [c, cell] of row.entries()) page.text(cell, 72 + 150 * c, 100 + 14 * r);
    });
    expect(page.text()).toBe(text);
  });

  test('of a table that is drawn column by column are read across', async () => {
    const page = await getPage((page) => {
      for (const c of [0, 1, 2])
        page.lines(
          rows.map((row) => row[c]),
          72 + 150 * c,
          100,
        );
    });
    expect(page.text()).toBe(text);
  });

  test('of a table beside prose stay out of it', async () => {
    const page = await getPage((page) => {
      paragraph(page, 'LEFT', 72, 100, column);
      for (const [r, row] of rows.entries()) {
        for (const [c, cell] of row.entries()) page.text(cell, 320 + 90 * c, 100 + LEADING * r, BODY);
      }
    });
    expect(page.text()).toContain(`end.\n${text}`);
  });

  test('keep values that are drawn after all their labels', async () => {
    const page = await getPage((page) =>
      page
        .lines(['First name:', 'Last name:'], 72, 100)
        .lines(['Ann Beatrice Caroline Dora', 'Miller of Stonebridge Weir'], 200, 100),
    );
    expect(page.text()).toBe('First name: Ann Beatrice Caroline Dora\nLast name: Miller of Stonebridge Weir');
  });

  test('keep bullets that are drawn apart from their items', async () => {
    const page = await getPage((page) => page.lines(['•', '•', '•'], 72, 100).lines(['one', 'two', 'three'], 100, 100));
    expect(page.text()).toBe('• one\n• two\n• three');
  });
});

describe('text that interrupts columns', () => {
  test('a pull quote across the gutter comes after both columns', async () => {
    const blocks = await getBlocks((page) => {
      for (const [x, wrappedX, word] of [
        [72, 72, 'LEFT'],
        [320, 400, 'RIGHT'],
      ] as const) {
        paragraph(page, word, x, 100, { lines: 8, width: 220, ending: 'and' });
        paragraph(page, 'beside', wrappedX, 196, { lines: 4, width: 140, ending: 'and' });
        paragraph(page, 'below', x, 244, { lines: 8, width: 220, ending: `${word}END.` });
      }
      page.lines(['A QUOTE that is set in the', 'middle of the page in bold'], 228, 208, { ...BOLD, size: 14 });
    });
    expect(signposts(blocks.map(({ text }) => text).join(' '))).toEqual([
      'LEFT',
      'LEFTEND',
      'RIGHT',
      'RIGHTEND',
      'QUOTE',
    ]);
  });

  test('a byline above the second column does not cut a sentence', async () => {
    const blocks = await getBlocks((page) => {
      paragraph(page, 'Body', 72, 300, { lines: 8, width: 220, ending: 'and' });
      page.text('By Ann Hale, who lives there.', 320, 280, { font: 'Helvetica', size: 8 });
      paragraph(page, 'then', 320, 300, { lines: 8, width: 220 });
    });
    expect(getOutline(blocks)).toEqual(['paragraph Body', 'paragraph then', 'paragraph By']);
    expect(blocks[1].continues).toBe(true);
  });
});

test('bold labels keep the values that are drawn after all of them', async () => {
  const page = await getPage((page) => {
    page.lines(['Programme', 'Award number', 'Recipient'], 72, 300, BOLD);
    page.lines(['Rural broadband', 'RB-2291', 'Fenland Co-operative'], 200, 300, BODY);
  });
  expect(page.text()).toBe('Programme Rural broadband\nAward number RB-2291\nRecipient Fenland Co-operative');
});

test('columns with a gutter of under one em are read apart', async () => {
  const lines = Array(12).fill('the river runs past old mills and under three stone bridges');
  const page = await getPage((page) => {
    page.lines(lines, 72, 300, BODY).lines(lines, 72 + textWidth(lines[0], BODY) + 7, 300, BODY);
  });
  expect(page.text().split('\n')).toEqual([...lines, ...lines]);
});

test.each([3, 5])('justified columns with a gutter of %d points are read apart', async (gutter) => {
  const line = 'the river runs past old mills and under three';
  const page = await getPage((page) => {
    page.lines(Array(10).fill(line), 72, 100, BODY);
    page.lines(Array(10).fill(line), 72 + textWidth(line, BODY) + gutter, 100, BODY);
  });
  expect(page.text().split('\n')).toEqual(Array(20).fill(line));
});

test('a thick vertical bar separates two texts that are drawn row by row', async () => {
  const blocks = await getBlocks((page) => {
    paragraph(page, 'Body', 72, 100);
    page.text('NORTH Mill Trust', 72, 200, BODY).text('SOUTH Bridge Society', 190, 200, BODY);
    page.text('Registered in LEEDS', 72, 212, BODY).text('Registered in BATH', 190, 212, BODY);
    page.fill(172, 188, 179, 218);
    paragraph(page, 'Body', 72, 260);
  });
  expect(signposts(blocks.map(({ text }) => text).join(' '))).toEqual(['NORTH', 'LEEDS', 'SOUTH', 'BATH']);
});

test('a pull quote comes after columns that are drawn row by row', async () => {
  const blocks = await getBlocks((page) => {
    const [left, right] = ['LEFT', 'RIGHT'].map((word) => [
      ...prose(word, 8, 220, 'and'),
      ...prose('beside', 4, 140, 'and'),
      ...prose('below', 8, 220, `${word}END.`),
    ]);
    for (const [row, line] of left.entries()) {
      page.text(line, 72, 100 + row * LEADING, BODY);
      page.text(right[row], row >= 8 && row < 12 ? 400 : 320, 100 + row * LEADING, BODY);
    }
    page.lines(['A QUOTE that is set in the', 'middle of the page in bold'], 228, 208, { ...BOLD, size: 14 });
  });
  expect(signposts(blocks.map(({ text }) => text).join(' '))?.join(' ')).toBe('LEFT LEFTEND RIGHT RIGHTEND QUOTE');
});

test('a margin note stays whole, and does not cut the paragraph beside it', async () => {
  const note = ['See the map of', 'the upper valley.'];
  const lines = prose('Body', 8, 350);
  const blocks = await getBlocks((page) => {
    page.lines(lines.slice(0, 3), 72, 100, BODY).lines(note, 440, 124, { ...BODY, size: 8 });
    page.lines(lines.slice(3), 72, 100 + 3 * LEADING, BODY);
  });
  expect(blocks.map(({ text }) => text)).toEqual([lines.join(' '), note.join(' ')]);
});

test('a column that starts beside a picture comes after the columns under that picture', async () => {
  const blocks = await getBlocks((page) => {
    page.image(72, 100, 400, 300);
    paragraph(page, 'ONE', 72, 340, { lines: 10, width: 140 });
    paragraph(page, 'TWO', 230, 340, { lines: 10, width: 140 });
    paragraph(page, 'THREE', 410, 280, { lines: 4, width: 120, ending: 'and' });
    paragraph(page, 'then', 390, 328, { lines: 11, width: 140, ending: 'LAST.' });
  });
  expect(signposts(blocks.map(({ text }) => text).join(' '))).toEqual(['ONE', 'TWO', 'THREE', 'LAST']);
});
