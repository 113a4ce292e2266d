import { expect, test } from 'vitest';
import { toMarkdown } from '../../src/index.ts';
import { BODY, buildDocument, getBlocks, getOutline, getPage, paragraph, prose } from './pages.ts';

test.each([
  ['pre-', 'and post-war', 'pre- and post-war'],
  ['two-', 'to three-year', 'two- to three-year'],
  ['Ein-', 'und Ausgang', 'Ein- und Ausgang'],
  ['fact-', 'or of two', 'factor of two'],
])('%s before a line that starts with "%s" reads "%s"', async (ending, opening, expected) => {
  const page = await getPage((page) =>
    page.lines([...prose('Body', 2, 400, ending), ...prose(opening, 2, 400)], 72, 300, BODY),
  );
  expect(page.blocks()[0].text).toContain(expected);
  expect(page.text().replaceAll('\n', ' ')).toContain(expected);
});

test('code keeps the spaces inside its lines, and its words', async () => {
  const code = ['let a   = f(1);', '  print("a    b");', 'return a;'];
  const result = await buildDocument(1, (page) => {
    paragraph(page, 'Body', 72, 200).lines(code, 72, 280, { font: 'Courier', size: 10 });
  });
  expect(toMarkdown(result)).toContain(code.join('\n'));
  expect(result.pages[0].blocks[1].lines[1].words.map(({ text }) => text)).toEqual(['print("a', 'b");']);
});

test('the lines beside a drop cap do not end its paragraph', async () => {
  const blocks = await getBlocks((page) => {
    page.text('T', 72, 324, { ...BODY, size: 44 });
    page.lines([...prose('he', 2, 370, 'to'), ...prose('Stonebridge', 1, 370, 'to')], 100, 300, BODY);
    paragraph(page, 'London', 72, 336, { width: 398 });
  });
  expect(getOutline(blocks)).toEqual(['paragraph The']);
});

test.each([90, 180, 270])('a document that is rotated by %d degrees gives the same Markdown', async (degrees) => {
  const convert = async (rotation) =>
    toMarkdown(
      await buildDocument(3, (page, number) => {
        page.entries = `/Rotate ${rotation}`;
        page.text('Annual river survey', 72, 42, BODY).text(`${number}`, 300, 760, BODY);
        paragraph(page, number === 2 ? 'and' : 'First', 72, 100);
        paragraph(page, 'Second', 72, 160, { ending: number === 1 ? 'and' : 'end.' });
      }),
    );
  const expected = await convert(0);
  expect(expected.trim().split('\n\n')).toHaveLength(5);
  expect(await convert(degrees)).toBe(expected);
});

test('a paragraph that ends short of the margin is not joined to the next page', async () => {
  const { pages } = await buildDocument(2, (page, number) => {
    if (number === 2) return paragraph(page, 'The', 72, 100);
    page.lines([...prose('Body', 3, 460, 'and'), ...prose('so', 1, 350, 'Stonebridge')], 72, 600, BODY);
  });
  expect(pages[1].blocks[0].continues).toBeUndefined();
});

test('a footnote goes on at the foot of the next page', async () => {
  const small = { ...BODY, size: 8 };
  const { pages } = await buildDocument(2, (page, number) => {
    paragraph(page, 'Body', 72, 100, { lines: 45 });
    page.lines(number === 1 ? prose('1 See', 3, 560, 'and') : prose('then', 2, 560), 72, 690, small);
  });
  expect(pages[1].blocks[1]).toMatchObject({ kind: 'footnote', continues: true });
});

test('a paragraph with 2.8 em of leading stays whole', async () => {
  const lines = prose('Body', 8, 400);
  const blocks = await getBlocks((page) => page.lines(lines, 72, 100, { ...BODY, leading: 28 }));
  expect(blocks.map(({ text }) => text)).toEqual([lines.join(' ')]);
});

test('a reference whose first line ends in a period keeps its hanging line', async () => {
  const blocks = await getBlocks((page) => {
    for (const [i, author] of ['Adams', 'Brown', 'Clark'].entries()) {
      page.text(`${author}, A., 1994. The mills of the upper valley and their bridges.`, 72, 100 + 24 * i, BODY);
      page.text('River Studies 34, 33.', 84, 112 + 24 * i, BODY);
    }
  });
  expect(blocks.map(({ lines }) => lines.length)).toEqual([2, 2, 2]);
});

test('a paragraph that ends in a URL is not joined to the next page', async () => {
  const { pages } = await buildDocument(2, (page, number) =>
    paragraph(page, 'Body', 72, number === 1 ? 660 : 100, { ending: number === 1 ? 'https://example.com/a' : 'end.' }),
  );
  expect(pages[1].blocks[0].continues).toBeUndefined();
});

test('a text that breaks no other word keeps the hyphen before a word that it uses', async () => {
  const blocks = await getBlocks((page) => {
    paragraph(page, 'Body', 72, 100, { lines: 24 });
    page.lines([...prose('Some', 1, 460, 'canal-'), 'bridges are old.'], 72, 420, BODY);
  });
  expect(blocks[1].text).toContain('canal-bridges');
});

test('the entries of an index stay apart', async () => {
  const entries = ['bridges of stone, 12, 40', 'mills on the river, 7–9', 'plains and fields, 112'];
  const blocks = await getBlocks((page) => page.lines(entries, 72, 200, BODY));
  expect(blocks.map(({ text }) => text)).toEqual(entries);
});

test('a paragraph that starts with the initials of a name is no list item', async () => {
  expect(getOutline(await getBlocks((page) => paragraph(page, 'R. A. Hale', 72, 200)))).toEqual(['paragraph R.']);
});

test('a footnote goes on at the foot of the next column', async () => {
  const blocks = await getBlocks((page) => {
    const small = { ...BODY, size: 8 };
    paragraph(page, 'Left', 72, 300, { lines: 28, width: 220 });
    page.lines(
      [
        '1 The mills are old. They were built, as a rule, of',
        'the same stone as the church, the walls and the',
        'bridges, which came from the quarry at the',
      ],
      72,
      660,
      small,
    );
    paragraph(page, 'Right', 320, 300, { lines: 28, width: 220 });
    page.text('head of the valley.', 320, 656, small).text('2 The plain floods each spring.', 320, 670, small);
  });
  expect(blocks.find(({ text }) => text.startsWith('head'))).toMatchObject({ kind: 'footnote', continues: true });
});
