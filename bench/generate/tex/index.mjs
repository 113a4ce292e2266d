// Documents typeset by pdflatex. The truth has pages and text, and no boxes.
import { execFileSync } from 'node:child_process';
import { mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createDocument } from '../content/document.mjs';
import { listGroups, planCandidates } from '../page-candidates.mjs';
import { Truth } from '../truth.mjs';
import { formatElements } from './elements.mjs';
import { formatLength } from './text.mjs';

const MACROS = readFileSync(join(import.meta.dirname, 'macros.tex'), 'utf8');
/** Each font's packages, and its width relative to Times. */
const FONTS = [
  ['lmodern', 1.16],
  ['lmodern', 1.16],
  ['mathptmx,helvet,courier', 1.03],
  ['mathptmx,helvet,courier', 1.03],
  ['mathpazo,helvet,courier', 1.14],
  ['lmodern,charter', 1.16],
  ['lmodern,newcent', 1.2],
  ['lmodern,utopia', 1.17],
];
const GENRE_WEIGHTS = { article: 16, report: 1, manual: 2, business: 0.3, magazine: 0.3, legal: 0.2, slides: 0.7 };

function formatPage(context, plan, groupIds) {
  const { page, columns } = context.style;
  const height = formatLength(page.bottom - page.top);
  const formatStack = (groups, width, maxHeight) =>
    `\\StartStack{${formatLength(width)}}{${maxHeight}}\n${groups.map((group) => `\\TryGroup{${groupIds.get(group)}}{${formatElements(context, group, width)}}\n`).join('')}`;
  const formatWide = (group, maxHeight) => formatStack([group], page.textWidth, maxHeight);
  const placeBox = (box, top, left = page.left) => `\\PlaceBox{${formatLength(left)}}{${top}}{${box}}`;
  const [top, bottom] = [page.top, page.bottom].map(formatLength);
  const columnHeight = `${plan.fillRatio.toFixed(2)}\\dimexpr${height}-\\ht\\TopBox-\\ht\\BottomBox\\relax`;
  return [
    '\\shipout\\vbox{',
    `${formatWide(plan.header, `${top}-18bp`)}${placeBox('\\Stack', `${top}-12bp-\\ht\\Stack`)}`,
    `${formatWide(plan.top, height)}\\setbox\\TopBox=\\box\\Stack`,
    `${formatWide(plan.bottom, `${height}*2/3-\\ht\\TopBox`)}\\setbox\\BottomBox=\\box\\Stack`,
    placeBox('\\TopBox', top),
    ...plan.columns.map(
      (groups, index) =>
        formatStack(groups, columns.width, columnHeight) +
        placeBox('\\Stack', `${top}+\\ht\\TopBox`, page.left + index * (columns.width + columns.gap)),
    ),
    placeBox('\\BottomBox', `${bottom}-\\ht\\BottomBox`),
    `${formatWide(plan.footer, `${top}-20bp`)}${placeBox('\\Stack', `${bottom}+16bp`)}}`,
  ].join('\n');
}

/** Returns `{ bytes, truth, pageCount }`. */
export function generateDocument(random, { corpusTables }) {
  const document = createDocument(random, { languages: { en: 1 }, genreWeights: GENRE_WEIGHTS, corpusTables });
  const { style } = document;
  const [packages, stretch] = random.pick(FONTS);
  style.font.stretch = style.font.family === 'serif' ? stretch : 1.04;
  const plans = random.repeat(5, 9, (pageIndex) => planCandidates(document, pageIndex));
  const groupIds = new Map(plans.flatMap(listGroups).map((group, id) => [group, id]));
  const source = [
    `\\documentclass{article}\\usepackage{${packages}}`,
    MACROS,
    `\\begin{document}\\pdfpagewidth=${style.page.width}bp\\pdfpageheight=${style.page.height}bp`,
    ...plans.map((plan) => formatPage({ random, style }, plan, groupIds)),
    '\\end{document}',
  ];
  using directory = mkdtempDisposableSync(join(tmpdir(), 'pdfquarry-tex-'));
  const readOutput = (name, encoding) => readFileSync(join(directory.path, name), encoding);
  writeFileSync(join(directory.path, 'main.tex'), source.join('\n'));
  try {
    execFileSync('pdflatex', ['-interaction=batchmode', '-halt-on-error', '-no-shell-escape', 'main.tex'], {
      cwd: directory.path,
      stdio: 'ignore',
      env: { ...process.env, SOURCE_DATE_EPOCH: '0' },
    });
  } catch (error) {
    if (error.code === 'ENOENT') throw error;
    throw new Error(`pdflatex failed:\n${readOutput('main.log', 'utf8').slice(-1500)}`);
  }
  const acceptedIds = new Set(readOutput('accepted.txt', 'utf8').trim().split('\n').map(Number));
  const truth = new Truth();
  for (const [index, plan] of plans.entries())
    truth.addElements(
      index + 1,
      listGroups(plan)
        .filter((group) => acceptedIds.has(groupIds.get(group)))
        .flat(),
    );
  return { bytes: readOutput('main.pdf'), truth, pageCount: plans.length };
}
