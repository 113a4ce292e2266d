import * as fc from 'fast-check';
import katex from 'katex';
import { expect, test } from 'vitest';
import { readMathml } from '../../src/analysis/formulas/tagged/mathml.ts';
import { readTexSource } from '../../src/analysis/formulas/tagged/tex-source.ts';
import { extract, toMarkdown } from '../../src/index.ts';
import { MathPen } from '../support/math-page.ts';
import { onePage, textString } from '../support/pdf.ts';

const MATHML = '<math xmlns="http://www.w3.org/1998/Math/MathML"><mi>x</mi><mo>=</mo><msqrt><mi>z</mi></msqrt></math>';

/** The page shows `x = y`, in a Formula element with the entries that `createEntries` returns. */
async function convertTagged(createEntries, isDisplayed = false) {
  const bytes = onePage((page, pdf) => {
    const pen = new MathPen(page).showProse(100);
    if (isDisplayed) pen.moveTo(220, 130);
    else pen.moveTo(72, 112).show('We know that ');
    page.raw('/Formula <</MCID 0>> BDC');
    pen.showVariable('x').showRelation('=').showVariable('y');
    page.raw('EMC');
    if (isDisplayed) pen.moveTo(385, 130).show('(2)');
    pen.addFonts();
    const element = pdf.add(`<< /S /Formula /Pg ${page.ref} /K 0 ${createEntries(pdf)} >>`);
    pdf.catalog = `/StructTreeRoot ${pdf.add(`<< /Type /StructTreeRoot /K [${element}] >>`)}`;
  });
  return toMarkdown(await extract(bytes, { ocr: false }));
}

test.each([
  [
    'Alt with TeX',
    () => `/Alt ${textString('LaTeX formula starts \\begin {math} x=\\sqrt z \\end {math} LaTeX formula ends')}`,
  ],
  ['an associated file', (pdf) => `/AF [<< /Type /Filespec /EF << /F ${pdf.stream(MATHML)} >> >>]`],
  ["Word's MathML attribute", () => `/A << /O /MSFT_Office /MSFT_MathML ${textString(MATHML)} >>`],
])('%s replaces what is recognized', async (_name, createEntries) => {
  expect(await convertTagged(createEntries)).toContain('We know that $x=\\sqrt{z}$');
  expect(await convertTagged(createEntries, true)).toContain('$$\nx=\\sqrt{z} \\tag{2}\n$$');
});

test.each(['x equals y', '$\\input{secret}$', '$x$ <b> $y$', '$\\frac{a$', '<math><mi>x</math>'])(
  'the source %s is ignored',
  async (source) => {
    expect(await convertTagged(() => `/Alt ${textString(source)}`)).toContain('We know that $x = y$');
  },
);

test.each([
  [
    '<msubsup><mo>∑</mo><mi>i</mi><mn>10</mn></msubsup><mi mathvariant="double-struck">R</mi>',
    '\\sum_{i}^{10}\\mathbb{R}',
  ],
  [
    '<mfrac><mover><mi>𝑥</mi><mo>^</mo></mover><mroot><mi>sin</mi><mn>3</mn></mroot></mfrac>',
    '\\frac{\\hat{x}}{\\sqrt[3]{\\sin}}',
  ],
  [
    '<mtable><mtr><mtd><mn>1</mn></mtd><mtd><mtext>\\input{a}</mtext></mtd></mtr></mtable>',
    '\\begin{matrix} 1 & \\text{inputa} \\end{matrix}',
  ],
])('MathML %s', (body, expected) => {
  expect(readMathml(`<math>${body}</math>`)).toBe(expected);
});

/** The page shows `x < y` as marked content 0, 1 and 2. `tree` is `[name, entries, ...kids]`, where a kid may be an id. */
async function convertElements(tree) {
  const bytes = onePage((page, pdf) => {
    const pen = new MathPen(page).showProse(100).moveTo(72, 112).show('We know that ');
    for (const [id, text] of ['x', '<', 'y'].entries()) {
      page.raw(`/Span <</MCID ${id}>> BDC`);
      pen.showVariable(text).skip(0.278);
      page.raw('EMC');
    }
    pen.addFonts();
    const namespace = pdf.add('<< /Type /Namespace /NS (http://www.w3.org/1998/Math/MathML) >>');
    const addElement = ([name, entries, ...kids]) => {
      const references = kids.map((kid) => (Array.isArray(kid) ? addElement(kid) : kid)).join(' ');
      return pdf.add(`<< /S /${name} /NS ${namespace} /Pg ${page.ref} /K [${references}] ${entries} >>`);
    };
    const element = pdf.add(`<< /S /Formula /K ${addElement(['math', '', ...tree])} >>`);
    pdf.catalog = `/StructTreeRoot ${pdf.add(`<< /Type /StructTreeRoot /K [${element}] >>`)}`;
  });
  return toMarkdown(await extract(bytes, { ocr: false }));
}

const X = ['mi', '', 0];
const LESS_THAN = ['mo', '', 1];
const Y = ['mi', '', 2];

test.each([
  ['drawn text', [X, LESS_THAN, ['msqrt', '', Y]], 'x< \\sqrt{y}'],
  ['ActualText', [X, ['mo', `/ActualText ${textString('≤')}`, 1], ['mn', '/ActualText (2)', 2]], 'x\\leq2'],
  ['an attribute', [X, LESS_THAN, ['mi', '/A << /O /NSO /mathvariant (bold) >>', 2]], 'x< \\mathbf{y}'],
  ['an empty argument', [X, LESS_THAN, ['mfrac', '', ['mrow', ''], Y]], 'x< \\frac{}{y}'],
  ['an unsupported element', [X, LESS_THAN, ['maction', '', ['msqrt', '', Y]]], 'x < y'],
  [
    'an equation label',
    [['mtable', '', ['mtr', '', ['mtd', '/A << /intent (:equation-label) >>', X, LESS_THAN, Y]]]],
    'x < y',
  ],
  ['a token without text', [X, LESS_THAN, ['msup', '', Y, ['mn', '', 9]]], 'x < y'],
])('MathML structure elements with %s', async (_name, tree, expected) => {
  expect(await convertElements(tree)).toContain(`We know that $${expected}$`);
});

test('a TeX source that is accepted parses in KaTeX', async () => {
  const tokens =
    "x 1 { } { } ^ _ ' & \\\\ [ ] \\frac \\sqrt \\hat \\sum \\sin \\, \\left( \\right) \\begin{cases} \\end{cases} \\text{a}";
  let acceptedCount = 0;
  await fc.assert(
    fc.property(fc.array(fc.constantFrom(...tokens.split(' ')), { minLength: 1, maxLength: 6 }), (parts) => {
      const latex = readTexSource(`$${parts.join(' ')}$`);
      if (latex === null) return;
      acceptedCount++;
      katex.renderToString(latex, { strict: 'ignore' });
    }),
    { seed: 14, numRuns: 5000 },
  );
  expect(acceptedCount).toBeGreaterThan(300);
});
