// Typesets seeded random formulas in several fonts, and reports the ratio that comes back equal.
//   node bench/formulas/round-trip.mjs [--seed TEXT] [--count N] [--font NAME] [--failures]
// The TeX fonts need pdflatex, and the OpenType fonts need typst. A font whose program is missing is reported as skipped.
import { execFileSync } from 'node:child_process';
import { mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import katex from 'katex';
import { extract } from '../../src/index.ts';
import { createRandom } from '../generate/random.mjs';
import { createFormula } from './expressions.mjs';

const TEX_PACKAGES = {
  'Computer Modern': '',
  'Latin Modern': 'lmodern',
  'Times (txfonts)': 'txfonts',
  'Times (mathptmx)': 'mathptmx',
  'Palatino (pxfonts)': 'pxfonts',
  'Palatino (mathpazo)': 'mathpazo',
  Euler: 'euler',
};
const OPENTYPE_FONTS = ['New Computer Modern Math', 'Latin Modern Math'];
const TEX_FONT_DIRECTORY = '/usr/share/texmf/fonts/opentype/public/lm-math';
const PROSE =
  'These words fill more than one line of the page, so that the column has both of its margins and we can state that';
const EQUIVALENT_SYMBOLS = { '‾': 'ˉ', '∣': '|' };

const { values: options } = parseArgs({
  options: {
    seed: { type: 'string', default: 'round-trip' },
    count: { type: 'string', default: '200' },
    font: { type: 'string', default: '' },
    failures: { type: 'boolean' },
  },
});

/** The symbols of a MathML tree, with its scripts, fractions, roots, cells and special alphabets. Spacing is ignored. */
function flattenMathml({ type, text, children = [], attributes }) {
  if (text !== undefined) return EQUIVALENT_SYMBOLS[text] ?? text.replace(/[\s\u2061-\u2064]/g, '');
  if (type === 'annotation') return '';
  const parts = children.map(flattenMathml);
  const structure = type?.replace('under', 'sub').replace('over', 'sup');
  if (/^m(?:su[bp]|frac|root)/.test(structure)) return `${structure}(${parts.join(';')})`;
  if (/^m(?:sqrt|tr|td)$/.test(type)) return `${type}(${parts.join('')})`;
  const alphabet = /double-struck|script|fraktur/.exec(attributes?.mathvariant)?.[0];
  return alphabet ? `${alphabet}(${parts.join('')})` : parts.join('');
}

const canonicalize = (latex) =>
  flattenMathml(katex.__renderToDomTree(latex, { displayMode: true, output: 'mathml', strict: 'ignore' }));

function typesetWithTex(directory, packageName, formulas) {
  const body = formulas.map(([latex], i) => `${PROSE} ${i % 2 ? `\\[${latex}\\]` : `$${latex}$`} holds in general.`);
  const packages = ['amsmath', 'amssymb', packageName].filter(Boolean).join(',');
  const source = `\\documentclass{article}\\usepackage{${packages}}\\pagestyle{empty}\\begin{document}\n${body.join('\n\n')}\n\\end{document}`;
  writeFileSync(join(directory, 'formulas.tex'), source);
  execFileSync('pdflatex', ['-interaction=batchmode', 'formulas.tex'], { cwd: directory });
}

function typesetWithTypst(directory, font, formulas) {
  const body = formulas.map(([, typst], i) => `${PROSE} ${i % 2 ? `$ ${typst} $` : `$${typst}$`} holds in general.`);
  const source = `#set par(justify: true)\n#show math.equation: set text(font: "${font}")\n${body.join('\n\n')}`;
  writeFileSync(join(directory, 'formulas.typ'), source);
  execFileSync('typst', ['compile', '--ignore-system-fonts', '--font-path', TEX_FONT_DIRECTORY, 'formulas.typ'], {
    cwd: directory,
  });
}

const typesetters = [
  ...Object.entries(TEX_PACKAGES).map(([name, packageName]) => [name, typesetWithTex, packageName]),
  ...OPENTYPE_FONTS.map((name) => [`${name} (Typst)`, typesetWithTypst, name]),
];

for (const [name, typeset, setting] of typesetters.filter(([name]) => name.includes(options.font))) {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'pdfquarry-formulas-'));
  const random = createRandom(`${options.seed} ${name}`);
  const formulas = Array.from({ length: Number(options.count) }, (_, i) => createFormula(random, i % 2 === 1));
  try {
    typeset(directory.path, setting, formulas);
  } catch (error) {
    if (error.code !== 'ENOENT') throw error;
    console.log(`${name}: skipped, since ${error.path} is not installed`);
    continue;
  }
  const { pages } = await extract(join(directory.path, 'formulas.pdf'), { ocr: false });
  const found = pages
    .flatMap(({ blocks }) => blocks.flatMap((block) => [block, ...block.lines.flatMap(({ spans }) => spans)]))
    .flatMap(({ latex }) => (latex ? [{ latex, canonical: canonicalize(latex) }] : []));
  let equalCount = 0;
  let nextIndex = 0;
  for (const [latex] of formulas) {
    const expected = canonicalize(latex);
    const index = found.findIndex(({ canonical }) => canonical === expected);
    if (index >= 0) {
      found.splice(index, 1);
      nextIndex = index;
      equalCount++;
    } else if (options.failures) console.log(`  expected ${latex}\n  actual   ${found[nextIndex++]?.latex}`);
  }
  console.log(`${name}: ${(equalCount / formulas.length).toFixed(3)} (${equalCount} of ${formulas.length})`);
}
