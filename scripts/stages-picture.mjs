// Rewrites docs/stages.svg: the first page of examples/report.pdf after each stage of the pipeline.
import { writeFileSync } from 'node:fs';
import { indexPage } from '../src/analysis/regions/page-index.ts';
import { findTableCandidates } from '../src/analysis/regions/table-regions.ts';
import { PageRun } from '../src/api/page-run.ts';
import { extract, open } from '../src/index.ts';

const PDF_URL = new URL('../examples/report.pdf', import.meta.url);
const TITLE_HEIGHT_PT = 50;

const run = await PageRun.open(PDF_URL, {});
const index = indexPage(await run.document.content(1));
await run.close();
await using pdf = await open(PDF_URL);
const { data } = await (await pdf.page(1)).render({ scale: 1, systemFonts: false });
const [{ width, height, blocks, tables }] = (await extract(PDF_URL)).pages;

const drawBox = ({ x0, top, x1, bottom }, label = '') =>
  `<rect x="${x0.toFixed(1)}" y="${top.toFixed(1)}" width="${(x1 - x0).toFixed(1)}" height="${(bottom - top).toFixed(1)}"/>` +
  (label && `<text x="${x1.toFixed(1)}" y="${(top + 4).toFixed(1)}" text-anchor="end">${label}</text>`);

const panels = {
  'Indexes: phrases': index.layers[0].text.phrases.map(({ range }) => drawBox(range)),
  'Candidates, with scores': findTableCandidates(index).map(({ box, score }) => drawBox(box, score.toFixed(1))),
  'Selection and recognition: cells': tables.flatMap(({ cells }) => cells.map((cell) => drawBox(cell))),
  'Layout and document pass: blocks': blocks.map((block, position) => drawBox(block, `${position + 1} ${block.kind}`)),
};
const groups = Object.entries(panels).map(
  ([title, shapes], position) =>
    `<g transform="translate(${(position % 2) * width} ${(position >> 1) * (height + TITLE_HEIGHT_PT) + TITLE_HEIGHT_PT})">` +
    `<use href="#page"/><text x="20" y="-12" font-size="28">${title}</text>\n${shapes.join('\n')}</g>`,
);
writeFileSync(
  new URL('../docs/stages.svg', import.meta.url),
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${2 * width} ${2 * (height + TITLE_HEIGHT_PT)}" font-family="sans-serif" font-size="16" style="background:white">
<title>A page after each stage of the pipeline</title>
<style>rect{fill:#1565c0;fill-opacity:.12;stroke:#1565c0}text{fill:#b3261e;stroke:white;stroke-width:4;paint-order:stroke}</style>
<defs><image id="page" width="${width}" height="${height}" href="data:image/png;base64,${data.toBase64()}"/></defs>
${groups.join('\n')}
</svg>
`,
);
