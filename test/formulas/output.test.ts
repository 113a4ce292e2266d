import { expect, test } from 'vitest';
import { extract, toChunks, toHtml, toMappedMarkdown, toMarkdown } from '../../src/index.ts';
import { createMathPage } from '../support/math-page.ts';

const result = await extract(
  createMathPage((pen) => {
    pen.showProse(100).moveTo(72, 112).show('If ').showVariable('a').showRelation('<', 'italic').showFraction('1', '2');
    pen.show(' and ').showVariable('x').showSuperscript('2').show(' is small then');
    pen.moveTo(210, 145).showVariable('y').showRelation('=').showFraction('a', 'b', true).showProse(180);
  }),
);

test('Markdown writes LaTeX by default, also without inline styles', () => {
  const expected = 'If $a < \\frac{1}{2}$ and $x^{2}$ is small then\n\n$$\ny = \\frac{a}{b}\n$$\n\n';
  expect(toMarkdown(result)).toContain(expected);
  expect(toMarkdown(JSON.parse(JSON.stringify(result)), { inlineStyles: false })).toContain(expected);
});

test("math: 'text' writes Unicode on one line", () => {
  expect(toMarkdown(result, { math: 'text', inlineStyles: 'scripts' })).toContain(
    'If a < 1/2 and x² is small then\n\ny = a/b\n\n',
  );
});

test('another value of math is refused', () => {
  expect(() => toMarkdown(result, { math: 'mathml' })).toThrow(expect.objectContaining({ code: 'BAD_OPTION' }));
});

test('HTML escapes the LaTeX', () => {
  const html = toHtml(result, { fragment: true });
  expect(html).toContain('If <span class="math inline">\\(a &lt; \\frac{1}{2}\\)</span> and');
  expect(html).toContain('<span class="math display">\\[y = \\frac{a}{b}\\]</span>');
});

test('the source map has one entry for a formula, with the box of all its words', () => {
  const { markdown, sourceMap } = toMappedMarkdown(result);
  const texts = sourceMap.map(({ start, end }) => markdown.slice(start, end));
  const index = texts.indexOf('If');
  expect(texts.slice(index, index + 8)).toEqual([
    'If',
    '$a < \\frac{1}{2}$',
    'and',
    '$x^{2}$',
    'is',
    'small',
    'then',
    '$$\ny = \\frac{a}{b}\n$$',
  ]);
  const { words } = result.pages[0].blocks[0].lines[1];
  expect(words.slice(1, 5).map(({ text }) => text)).toEqual(['a', '<', '1', '2']);
  expect(sourceMap[index + 1]).toMatchObject({ x0: words[1].x0, top: words[3].top, x1: words[4].x1 });
});

test('a chunk never cuts or repeats part of a formula', () => {
  for (let size = 12; size < 120; size++) {
    const texts = toChunks(result, { size, overlap: 5 }).map(({ text }) => text);
    const formulas = texts.flatMap((text) => text.match(/\$\$[^$]+\$\$|\$[^$]+\$|\$/g) ?? []);
    expect([...new Set(formulas)], `size ${size}`).toEqual([
      '$a < \\frac{1}{2}$',
      '$x^{2}$',
      '$$\ny = \\frac{a}{b}\n$$',
    ]);
  }
});

test('a table cell keeps its plain text, and its formula has no pipe', async () => {
  const bytes = createMathPage((pen) => {
    for (const y of [90, 110, 130, 150]) pen.page.rule(70, y, 270, y);
    for (const x of [70, 170, 270]) pen.page.rule(x, 90, x, 150);
    pen.moveTo(75, 103).show('Name').moveTo(175, 103).show('Value');
    pen.moveTo(75, 123).show('Norm').moveTo(175, 123).show('|', 'symbol').showVariable('x').show('|', 'symbol');
    pen.moveTo(75, 143).show('Half').moveTo(175, 143).showFraction('1', '2');
  });
  const withTable = await extract(bytes);
  expect(withTable.tables[0].rows.map((row) => row[1])).toEqual(['Value', '|x|', '1\n2']);
  expect(toMarkdown(withTable)).toContain('| Norm | $\\vert{}x\\vert{}$ |\n| Half | $\\frac{1}{2}$ |');
});

test('a chunk keeps the formulas of a row that exceeds its size, and of a label after its parent', async () => {
  const bytes = createMathPage((pen) => {
    for (const y of [90, 110, 130, 150]) pen.page.rule(70, y, 270, y);
    for (const x of [70, 170, 270]) pen.page.rule(x, 90, x, 150);
    pen.moveTo(75, 103).show('Name').moveTo(175, 103).show('Value');
    pen.moveTo(75, 123).show('Parameters').moveTo(175, 123).show('12345678');
    pen.moveTo(85, 143).showVariable('x').showSubscript('i').moveTo(175, 143).showFraction('1', '2');
  });
  const document = await extract(bytes, { ocr: false });
  const joinChunks = (size) =>
    toChunks(document, { size, overlap: 0 })
      .map(({ text }) => text)
      .join('\n');
  expect(joinChunks(12)).toMatch(/\$x_\{i\}\$\s+\$\\frac\{1\}\{2\}\$/);
  document.tables[0].rowParents = [null, null, 1];
  expect(joinChunks(78)).toContain('| Parameters / $x_{i}$ | $\\frac{1}{2}$ |');
});

test('a heading and a caption keep their formulas in Markdown, HTML and the source map', async () => {
  const bytes = createMathPage((pen) => {
    pen.moveTo(72, 70).shift(0, 1.6, () => pen.show('Bounds on ', 'CMBX12').showVariable('x').showSuperscript('2'));
    for (const baseline of [100, 112, 124]) pen.showProse(baseline);
    pen.moveTo(72, 175).show('Table 1: Values of ').showVariable('y').showSubscript('i').show(' in use.');
  });
  const document = await extract(bytes, { ocr: false });
  const { markdown, sourceMap } = toMappedMarkdown(document);
  expect(markdown).toContain('# Bounds on $x^{2}$\n');
  expect(markdown).toContain('Table 1: Values of $y_{i}$ in use.');
  expect(sourceMap.map(({ start, end }) => markdown.slice(start, end))).toEqual(
    expect.arrayContaining(['$x^{2}$', '$y_{i}$']),
  );
  expect(toHtml(document)).toContain('Bounds on <span class="math inline">\\(x^{2}\\)</span></h1>');
});
