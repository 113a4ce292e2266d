import * as fc from 'fast-check';
import katex from 'katex';
import { describe, expect, test } from 'vitest';
import { writeLatex } from '../../src/analysis/formulas/latex.ts';
import { MathNode } from '../../src/analysis/formulas/node.ts';
import { SYMBOLS } from '../../src/analysis/formulas/symbols.ts';
import { extract, open, toMarkdown } from '../../src/index.ts';
import { createMathPage } from '../support/math-page.ts';

const parseLatex = (latex, displayMode = false) => katex.renderToString(latex, { displayMode, strict: 'ignore' });
const convert = async (draw) => toMarkdown(await extract(createMathPage(draw), { ocr: false })).trim();
const convertInline = (draw) => convert((pen) => draw(pen.show('We know that ')).show(' holds here.'));
const drawDisplay = (draw) => (pen) => {
  draw(pen.showProse(100).showProse(112).moveTo(200, 145));
  pen.showProse(195);
};

describe('inline formulas', () => {
  test.each([
    [
      'x^{2} = y_{i}',
      (pen) => pen.showVariable('x').showSuperscript('2').showRelation('=').showVariable('y').showSubscript('i'),
    ],
    ['x_{i}^{2}', (pen) => pen.showVariable('x').showSuperscript('2').skip(-0.35).showSubscript('i')],
    ["f'(x)", (pen) => pen.showVariable('f').showSuperscript('′', 'symbol').show('(').showVariable('x').show(')')],
    ['\\frac{1}{2}\\alpha', (pen) => pen.showFraction('1', '2').showVariable('α')],
    ['x \\in \\mathbb{R}', (pen) => pen.showVariable('x').showRelation('∈', 'symbol').show('R', 'blackboard')],
    ['\\mathcal{F}', (pen) => pen.show('F', 'symbol')],
    ['\\hat{x}', (pen) => pen.show('ˆ').skip(-0.5).showVariable('x')],
    [
      'a \\neq b',
      (pen) =>
        pen.showVariable('a').skip(0.278).show('\u0338', 'symbol').skip(-0.5).show('=').skip(0.278).showVariable('b'),
    ],
    ['\\sin x', (pen) => pen.show('sin').skip(0.167).showVariable('x')],
    ['y = \\mathrm{Var}(x)', (pen) => pen.showVariable('y').showRelation('=').show('Var(').showVariable('x').show(')')],
    [
      '\\mathbf{v} = \\alpha',
      (pen) => pen.show('𝐯', 'CambriaMath').showRelation('=', 'CambriaMath').show('𝛼', 'CambriaMath'),
    ],
  ])('%s', async (expected, draw) => {
    expect(await convertInline(draw)).toBe(`We know that $${expected}$ holds here.`);
  });

  test('the brackets and punctuation of the sentence stay outside', async () => {
    const markdown = await convert((pen) =>
      pen.show('A value (such as ').showVariable('x').show('), or its ').showVariable('n').show('th power.'),
    );
    expect(markdown).toBe('A value (such as $x$), or its $n$th power.');
  });

  test('a formula that breaks after a relation is one formula', async () => {
    const markdown = await convert((pen) => {
      pen.show('These words fill the line until we reach the equation ').showVariable('x').showRelation('=');
      pen.moveTo(72, 112).showVariable('y').show(' and then go on with the rest of the sentence.');
    });
    expect(markdown).toContain('equation $x = y$ and then');
  });

  test('prices, units, footnote marks and italic letters stay text', async () => {
    const markdown = await convert((pen) => {
      pen.show('Let ').showVariable('x').show(' cost $5 or $10 at 25').showSuperscript('◦', 'symbol').show('C and 3 ');
      pen.showVariable('μ').show('m in plan ').show('B', 'CMTI10').show(' above').showSuperscript('†', 'symbol');
    });
    expect(markdown).toBe('Let $x$ cost \\$5 or \\$10 at 25<sup>◦</sup>C and 3 *μ*m in plan *B* above<sup>†</sup>');
  });

  test('a word, an unspaced equals sign and a number stay text', async () => {
    const markdown = await convertInline((pen) => pen.showVariable('x').show(' with limit=0'));
    expect(markdown).toBe('We know that $x$ with limit=0 holds here.');
  });

  test('a formula with an unmapped glyph stays text, with a diagnostic', async () => {
    const bytes = createMathPage((pen) =>
      pen.show('We know that ').showVariable('x').showRelation('\ufffd', 'symbol').showVariable('y'),
    );
    const result = await extract(bytes, { ocr: false });
    expect(toMarkdown(result)).not.toContain('$');
    expect(result.pages[0].diagnostics.map(({ code }) => code)).toEqual(['FORMULA_UNREADABLE']);
  });
});

describe('displayed formulas', () => {
  test('a numbered fraction is a block between its paragraphs', async () => {
    const draw = (pen) =>
      pen.showVariable('y').showRelation('=').showFraction('ab', 'c', true).moveTo(385, 145).show('(3)');
    const { blocks } = (await extract(createMathPage(drawDisplay(draw)))).pages[0];
    expect(blocks.map(({ kind }) => kind)).toEqual(['paragraph', 'formula', 'paragraph']);
    expect(blocks[1]).toMatchObject({ latex: 'y = \\frac{ab}{c} \\tag{3}', linearText: 'y = (ab)/c (3)' });
  });

  test('an operator that hangs from its origin takes its limits', async () => {
    const markdown = await convert(
      drawDisplay((pen) => {
        pen.moveTo(200.75, 145).shift(1.05, 0.7, () => pen.showVariable('n'));
        pen.moveTo(200, 137.5).show('∑', 'extension');
        pen.moveTo(200.75, 145).shift(-1, 0.7, () => pen.showVariable('i'));
        pen.moveTo(207, 145).showVariable('x').showSubscript('i');
      }),
    );
    expect(markdown).toContain('$$\n\\sum_{i}^{n} x_{i}\n$$');
  });

  test('rows between built-up brackets are a matrix', async () => {
    const markdown = await convert(
      drawDisplay((pen) => {
        const showBracket = (x, [top, bottom]) =>
          pen.moveTo(x, 124.5).show(top, 'extension').moveTo(x, 142.5).show(bottom, 'extension');
        pen.showVariable('A').showRelation('=');
        showBracket(216, '⎡⎣');
        pen.moveTo(221, 139).showVariable('a').skip(1).showVariable('b');
        pen.moveTo(221, 151).showVariable('c').skip(1).showVariable('d');
        showBracket(241, '⎤⎦');
      }),
    );
    expect(markdown).toContain('A = \\begin{bmatrix} a & b \\\\ c & d \\end{bmatrix}');
  });

  test('aligned rows keep their numbers, and are no table', async () => {
    const draw = (pen) => {
      for (const [row, name] of ['a', 'b', 'c'].entries())
        pen
          .moveTo(200, 135 + 15 * row)
          .showVariable(name)
          .showRelation('=')
          .showVariable('x')
          .moveTo(385, pen.baseline)
          .show(`(${row + 1})`);
    };
    const { blocks } = (await extract(createMathPage(drawDisplay(draw)))).pages[0];
    expect(blocks[1].latex).toBe(
      '\\begin{align*} a & = x \\tag{1} \\\\ b & = x \\tag{2} \\\\ c & = x \\tag{3} \\end{align*}',
    );
    expect(() => parseLatex(blocks[1].latex, true)).not.toThrow();
  });
});

describe('word processors', () => {
  test('a formula that is drawn font by font is read in order', async () => {
    const markdown = await convert(
      drawDisplay((pen) => {
        pen.page.rule(225, 142.5, 241, 142.5);
        pen.moveTo(230.5, 138).show('+', 'SymbolMT').moveTo(214, 145).show('=', 'SymbolMT');
        pen.moveTo(230.5, 152).show('c', 'CMTI10').moveTo(236, 138).show('b', 'CMTI10');
        pen.moveTo(225, 138).show('a', 'CMTI10').moveTo(206, 145).show('y', 'CMTI10');
      }),
    );
    expect(markdown).toContain('$$\ny = \\frac{a+b}{c}\n$$');
  });

  test('a sign in Symbol does not make prose a formula', async () => {
    const markdown = await convert((pen) =>
      pen.show('Only adults of age').showRelation('≥', 'SymbolMT').show('18 took part'),
    );
    expect(markdown).toBe('Only adults of age ≥ 18 took part');
  });

  test('upright words in a math font stay text', async () => {
    expect(await convert((pen) => pen.show('A sentence with 6 words is set in this font.', 'CambriaMath'))).toBe(
      'A sentence with 6 words is set in this font.',
    );
  });
});

test('a rule between two rows of cells is no fraction bar', async () => {
  const markdown = await convert((pen) => {
    pen.show('We know that ').showVariable('x').show(' is small.');
    pen.moveTo(72, 150).show('12').skip(2).show('34').page.rule(72, 153, 112, 153);
    pen.moveTo(72, 163).show('56').skip(2).show('78');
  });
  expect(markdown.match(/\$[^$]+\$/g)).toEqual(['$x$']);
});

test('in the text, an accent follows its base', async () => {
  const bytes = createMathPage((pen) => pen.show('We know that ˆ').skip(-0.5).showVariable('τ').show(' is small.'));
  expect((await extract(bytes, { ocr: false })).pages[0].blocks[0].text).toBe('We know that τˆ is small.');
});

test('an affiliation under a name is no limit', async () => {
  const markdown = await convert((pen) => {
    pen
      .moveTo(200, 100)
      .show('Jane Roe')
      .moveTo(199.5, 110)
      .shift(0, 0.7, () => pen.show('Some College'));
    pen.moveTo(72, 150).show('We know that ').showVariable('x').show(' is small.');
  });
  expect(markdown.match(/\$[^$]+\$/g)).toEqual(['$x$']);
});

test('the text layer puts a hanging operator on its line', async () => {
  await using document = await open(
    createMathPage((pen) =>
      pen
        .show('The sum ')
        .shift(0.75, 1, () => pen.show('∑', 'extension'))
        .show(' is finite'),
    ),
  );
  expect((await document.page(1)).lines().map(({ text }) => text)).toEqual(['The sum ∑ is finite']);
});

describe('the output parses in KaTeX', () => {
  test('for every symbol, with scripts', () => {
    const createNode = (text, role) => new MathNode(role, text, 0, 5, 0, 10, 0);
    for (const [text, { role }] of SYMBOLS) {
      const node = createNode(text, role);
      node.superscript = node.subscript = [createNode(text, role), createNode('a', 'word')];
      expect(() => parseLatex(writeLatex([node])), text).not.toThrow();
    }
  });

  test('for random glyphs at random positions, and text adds no command', async () => {
    const token = fc.constantFrom(
      ...'xyα12\\{}$%#&_^~<>[]()|=+,.`"é∑√ˆ′∣⎛⎝⎧\u0338°漢',
      '\\input{a}',
      '\\href',
      '<b>',
      '](a)',
      'sin',
    );
    const font = fc.constantFrom('roman', 'italic', 'symbol', 'extension', 'CambriaMath');
    const step = fc.tuple(
      token,
      font,
      fc.constantFrom(0, 0, 0, 0.36, -0.15, 0.9, -1.2),
      fc.constantFrom(1, 1, 0.7, 0.5),
      fc.constantFrom(0, 0, 0.28, -0.5, 1.2),
      fc.boolean(),
    );
    let formulaCount = 0;
    await fc.assert(
      fc.asyncProperty(fc.array(step, { minLength: 3, maxLength: 16 }), fc.boolean(), async (steps, isInline) => {
        const bytes = createMathPage((pen) => {
          if (isInline) pen.show('We know that ');
          pen.showVariable('x');
          for (const [text, fontKey, rise, scale, gap, hasFraction] of steps) {
            pen
              .skip(gap)
              .shift(rise, scale, () =>
                hasFraction && gap > 0 ? pen.showFraction(text, 'y') : pen.show(text, fontKey),
              );
          }
        });
        const { pages, warnings } = await extract(bytes, { ocr: false });
        expect(warnings.filter(({ code }) => code === 'ANALYSIS_FAILED')).toEqual([]);
        for (const block of pages[0].blocks) {
          for (const owner of [block, ...block.lines.flatMap(({ spans }) => spans)]) {
            if (!owner.latex) continue;
            formulaCount++;
            parseLatex(owner.latex, owner === block);
            expect(owner.latex).not.toMatch(/\\(?:input|href)|<[a-z/]|\]\(|`|(?<!\\)[$%#]/);
          }
        }
      }),
      { seed: 14, numRuns: 150 },
    );
    expect(formulaCount).toBeGreaterThan(100);
  });
});

test('a rule along words and a variable is no underline in a formula', async () => {
  const markdown = await convert((pen) => {
    pen.showProse(100).moveTo(72, 150).show('copy page ').showVariable('n');
    pen.page.rule(72, 152.5, pen.x, 152.5);
  });
  expect(markdown).toContain('copy page $n$');
});

test('a centred title that mentions a symbol is no displayed formula', async () => {
  const markdown = await convert(drawDisplay((pen) => pen.show('The ').showVariable('αβ').show(' manual')));
  expect(markdown).toContain('The $\\alpha\\beta$ manual');
});

test('two formulas that touch are written as one, since two dollar signs would open a display', async () => {
  const result = await extract(
    createMathPage((pen) => pen.show('We know that ').showVariable('x').show('2').show(' holds.')),
  );
  const { spans } = result.pages[0].blocks[0].lines[0];
  spans.find(({ latex }) => latex === '').latex = 'y';
  expect(toMarkdown(result)).toContain('that $x2 y$ holds');
});
