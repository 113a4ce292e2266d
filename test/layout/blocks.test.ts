import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BODY, BOLD, getBlocks, getOutline, getPage, paragraph, prose } from './pages.ts';

describe('paragraphs', () => {
  test('end at a space, at an indent and at a short line', async () => {
    const blocks = await getBlocks((page) => {
      paragraph(page, 'First', 72, 200);
      paragraph(page, 'Spaced', 72, 256);
      page.text(prose('Indented', 1, 440, 'on')[0], 90, 304, BODY);
      page.lines([...prose('and', 2, 460, 'on'), 'to a short line.', ...prose('Flush', 2, 460)], 72, 316, BODY);
    });
    expect(getOutline(blocks)).toEqual(['First', 'Spaced', 'Indented', 'Flush'].map((word) => `paragraph ${word}`));
  });

  test('stay whole when they are double-spaced', async () => {
    const blocks = await getBlocks((page) => page.lines(prose('Wide', 8, 460), 72, 200, { ...BODY, leading: 23 }));
    expect(getOutline(blocks)).toEqual(['paragraph Wide']);
  });

  test('keep the lines of an address', async () => {
    const [address] = await getBlocks((page) => {
      page.lines(['Mill Works', '12 River Road', 'Stonebridge'], 72, 200, BODY);
      paragraph(page, 'Body', 72, 260);
    });
    expect(address.text).toBe('Mill Works\n12 River Road\nStonebridge');
  });

  test('keep the lines of a poem', async () => {
    const verse = [
      'Down the valley ran the river',
      'Past the mill and past the weir',
      'Under bridges, ever onward',
      'Till the open sea was near',
    ];
    expect((await getBlocks((page) => page.lines(verse, 72, 200, BODY)))[0].text).toBe(verse.join('\n'));
  });

  test('start with their drop cap', async () => {
    const blocks = await getBlocks((page) => {
      page.text('T', 72, 224, { ...BODY, size: 44 }).lines(prose('here', 3, 430, 'on'), 102, 200, BODY);
      paragraph(page, 'and', 72, 236);
    });
    expect(getOutline(blocks)).toEqual(['paragraph There']);
  });

  test('flow around a picture and its caption', async () => {
    const blocks = await getBlocks((page) => {
      paragraph(page, 'Beside', 72, 200, { lines: 10, width: 250, ending: 'on' });
      paragraph(page, 'and', 72, 320);
      page.image(340, 192, 530, 290).text('Figure 1. A mill', 340, 302, { ...BODY, size: 8 });
    });
    expect(getOutline(blocks)).toEqual(['paragraph Beside', 'figure', 'caption Figure']);
    expect(blocks[1].images).toEqual([0]);
  });
});

test('a picture that ends the left column comes before one that starts the right', async () => {
  const blocks = await getBlocks((page) => {
    paragraph(page, 'Left', 72, 200, { lines: 20, width: 220 }).image(72, 440, 290, 520);
    paragraph(page.image(312, 192, 530, 270), 'Right', 312, 296, { lines: 20, width: 220 });
  });
  expect(blocks.map(({ text, images }) => images?.[0] ?? text.split(' ')[0])).toEqual(['Left', 0, 1, 'Right']);
});

describe('kinds', () => {
  test('title, headings, footnote and page number', async () => {
    const blocks = await getBlocks((page) => {
      page
        .text('Rivers of the North', 72, 130, { ...BOLD, size: 20 })
        .text('1 Sources', 72, 170, { ...BOLD, size: 13 });
      paragraph(page, 'One', 72, 190).text('1.1 Springs', 72, 256, BOLD);
      paragraph(page, 'Two', 72, 272).text('1.1.1 Hot springs', 72, 338, { font: 'Times-Italic', size: 10 });
      paragraph(page, 'Three', 72, 354);
      page.text('1', 72, 677, { ...BODY, size: 5 }).text('As the survey found.', 76, 680, { ...BODY, size: 8 });
      page.text('7', 300, 750, BODY);
    });
    expect(blocks.map(({ kind, level, marker }) => [kind, level ?? marker].join(' ').trim())).toEqual([
      ...['title 1', 'heading 2', 'paragraph', 'heading 3', 'paragraph', 'heading 4', 'paragraph'],
      ...['footnote 1', 'page-footer'],
    ]);
  });

  test('entries of a table of contents are not headings', async () => {
    const blocks = await getBlocks((page) => {
      for (const [i, name] of ['Sources', 'Mills', 'Bridges'].entries())
        page.text(`${name} ${'.'.repeat(60)} ${i + 3}`, 72, 200 + 30 * i, BOLD);
      paragraph(page, 'Body', 72, 320);
    });
    expect(blocks.map(({ kind }) => kind)).toEqual(Array(4).fill('paragraph'));
  });

  test('nested list items with hanging lines', async () => {
    const blocks = await getBlocks((page) => {
      paragraph(page, 'Body', 72, 140);
      paragraph(page.text('1.', 72, 200, BODY), 'Outer', 90, 200, { lines: 2, width: 440 });
      page.lines(['• inner', '• other'], 96, 224, BODY).text('2.', 72, 248, BODY).text('Last', 90, 248, BODY);
    });
    const items = blocks
      .slice(1)
      .map(({ kind, marker, level, lines }) => [kind, marker, level, lines.length].join(' '));
    expect(items).toEqual(['list-item 1. 1 2', 'list-item • 2 1', 'list-item • 2 1', 'list-item 2. 1 1']);
  });

  test('a short inner item does not take the next outer one', async () => {
    const blocks = await getBlocks((page) => {
      page.text('1. First', 90, 200, BODY);
      page.text('a. Inner', 120, 212, BODY).text('2. Second', 90, 224, BODY);
    });
    expect(blocks.map(({ level, text }) => `${level} ${text}`)).toEqual(['1 1. First', '2 a. Inner', '1 2. Second']);
  });

  test('footnotes in the size of the text, with their numbers against their words', async () => {
    const blocks = await getBlocks((page) =>
      paragraph(page, 'Body', 72, 140).text('1Restated figures.', 72, 700, BODY).text('2Before tax.', 72, 720, BODY),
    );
    expect(blocks.slice(1).map(({ kind, marker }) => `${kind} ${marker}`)).toEqual(['footnote 1', 'footnote 2']);
  });

  test('a short list item does not take the flush line under it', async () => {
    const blocks = await getBlocks((page) =>
      paragraph(page, 'Body', 72, 140).lines(['• Agreed', 'City Leeds'], 72, 200, BODY),
    );
    expect(getOutline(blocks)).toEqual(['paragraph Body', 'list-item •', 'paragraph City']);
  });

  test('code keeps its lines and indents', async () => {
    const blocks = await getBlocks((page) => {
      paragraph(page, 'Body', 72, 140).lines(['if (wet) {', '  turn(wheel);', '}'], 90, 200, {
        font: 'Courier',
        size: 10,
      });
    });
    expect(blocks[1]).toMatchObject({ kind: 'code', text: 'if (wet) {\n  turn(wheel);\n}' });
  });

  test('a monospace letter is not code', async () => {
    const blocks = await getBlocks((page) => page.lines(prose('Dear', 6, 300), 72, 200, { font: 'Courier', size: 10 }));
    expect(getOutline(blocks)).toEqual(['paragraph Dear']);
  });

  test('a formula, and labelled values', async () => {
    const blocks = await getBlocks((page) => {
      paragraph(page, 'Body', 72, 140)
        .text('Q', 250, 205, { font: 'Times-Italic', size: 10 })
        .text('= 2 A v', 260, 205, BODY);
      page.lines(['Gauge: North weir', 'Height: 1.2 m'], 72, 240, BODY);
    });
    expect(getOutline(blocks)).toEqual(['paragraph Body', 'formula Q', 'key-value Gauge:']);
  });

  test('a chart holds its labels', async () => {
    const blocks = await getBlocks((page) => {
      paragraph(page, 'Body', 72, 140).rule(100, 220, 100, 340).rule(100, 340, 340, 340);
      for (let i = 0; i < 5; i++) {
        page
          .fill(110 + 45 * i, 320 - 20 * i, 140 + 45 * i, 340, [0, 0.4, 0.8])
          .text(`${2020 + i}`, 115 + 45 * i, 352, { size: 8 });
      }
    });
    expect(blocks.slice(1)).toMatchObject([{ kind: 'figure', text: '2020\n2021\n2022\n2023\n2024' }]);
  });

  test('a footnote that starts with a plain number is not a page footer', async () => {
    const blocks = await getBlocks((page) => {
      paragraph(page, 'Body', 72, 600)
        .text('18', 72, 715, { ...BODY, size: 8 })
        .lines(prose('Note', 2, 440), 92, 715, { ...BODY, size: 8 });
    });
    expect(getOutline(blocks)).toEqual(['paragraph Body', 'footnote 18']);
  });

  test('a slanted watermark stays out of the text', async () => {
    const blocks = await getBlocks((page) => {
      paragraph(page.text('DRAFT', 180, 420, { size: 80, angle: -45, color: [0.85, 0.85, 0.85] }), 'Body', 72, 200, {
        lines: 20,
      });
    });
    expect(getOutline(blocks)).toEqual(['paragraph Body', 'watermark DRAFT']);
  });
});

test('features are added on request', async () => {
  const page = await getPage((page) => paragraph(page.text('TOTAL 12', 72, 180, BOLD), 'Body', 72, 200));
  expect(page.blocks()[0].features).toBeUndefined();
  expect(page.blocks({ features: true })[0].features).toMatchObject({
    boldRatio: 1,
    capitalsRatio: 1,
    letterWords: 1,
    dataPoints: 1,
    neighbours: { above: 0, below: 1, left: 0, right: 0 },
  });
});

test('every visible character is in exactly one block, and in the text', async () => {
  const position = { x: fc.integer({ min: 20, max: 480 }), y: fc.integer({ min: 20, max: 760 }) };
  const text = fc.record({
    ...position,
    lines: fc.array(
      fc.constantFrom('T', '12', '• item', '1. Step one', 'Figure 2. A weir', 'x = 2', ...prose('Some', 2, 200, 'hy-')),
      { minLength: 1, maxLength: 6 },
    ),
    font: fc.constantFrom('Times-Roman', 'Times-Bold', 'Courier'),
    size: fc.constantFrom(7, 10, 10, 14, 36),
    angle: fc.constantFrom(0, 0, 0, 0, 90, -45),
  });
  const sorted = (characters: string) => [...characters.replace(/\s/g, '')].sort().join('');
  await fc.assert(
    fc.property(
      fc.array(text, { maxLength: 20 }),
      fc.array(fc.record(position), { maxLength: 3 }),
      async (texts, images) => {
        const page = await getPage((page) => {
          for (const { x, y } of images) page.image(x, y, x + 120, y + 90);
          for (const { lines, x, y, ...style } of texts) page.lines(lines, x, y, style);
        });
        const visible = sorted(
          page
            .chars()
            .flatMap((char) => (char.hidden ? [] : char.text))
            .join(''),
        );
        const blocks = page.blocks();
        expect(sorted(blocks.flatMap(({ lines }) => lines.map((line) => line.text)).join(''))).toBe(visible);
        expect(sorted(page.text({ joinHyphens: false }))).toBe(visible);
        expect(JSON.parse(JSON.stringify(blocks))).toStrictEqual(blocks);
      },
    ),
    { seed: 4, numRuns: 120 },
  );
});

describe('slides and web pages', () => {
  test('bullets that are drawn make list items', async () => {
    const blocks = await getBlocks((page) => {
      for (const [i, item] of ['Mills', 'Weirs'].entries())
        page.fill(80, 195 + 12 * i, 83, 198 + 12 * i).text(item, 92, 200 + 12 * i, BODY);
    });
    expect(getOutline(blocks)).toEqual(['list-item Mills', 'list-item Weirs']);
  });

  test('cards keep their headings, though those are drawn first', async () => {
    const blocks = await getBlocks((page) => {
      page.text('Mills', 72, 200, { ...BOLD, size: 12 }).text('Weirs', 320, 200, { ...BOLD, size: 12 });
      paragraph(page, 'Left', 72, 230, { width: 200, ending: 'on' });
      paragraph(page, 'Right', 320, 230, { width: 200 });
    });
    expect(getOutline(blocks)).toEqual(['heading Mills', 'paragraph Left', 'heading Weirs', 'paragraph Right']);
  });

  test('a heading in the margin comes before its text', async () => {
    const blocks = await getBlocks((page) =>
      paragraph(page.text('Bridges', 72, 200, { ...BOLD, size: 12 }), 'Body', 170, 200, { width: 340 }),
    );
    expect(getOutline(blocks)).toEqual(['heading Bridges', 'paragraph Body']);
  });

  test('authors under a title are not headings', async () => {
    const blocks = await getBlocks((page) => {
      page
        .text('Rivers', 306, 150, { ...BOLD, size: 20, align: 'centre' })
        .text('Ann Miller', 306, 180, { ...BOLD, size: 12, align: 'centre' });
      paragraph(page.text('Abstract', 306, 220, { ...BOLD, size: 12, align: 'centre' }), 'Body', 72, 240);
    });
    expect(getOutline(blocks)).toEqual(['title Rivers', 'paragraph Ann', 'heading Abstract', 'paragraph Body']);
  });
});
