// Checks metadata, labels, outlines, attachments, annotations, links, fields and structure against PDFium's own API.
//   node bench/document/compare.mjs FOLDER [PASSWORD...]
// Prints the first difference of each kind in each file, then the totals. Exits 1 if there is any.
import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { open } from '../../dist/index.js';
import { pdfiumFacts } from './pdfium-facts.mjs';

const [directory, ...passwords] = process.argv.slice(2);
const BOX_TOLERANCE_PT = 0.1;

function elementsUnder(node, depth) {
  const below = node.children.flatMap((child) => elementsUnder(child, depth + 1));
  const own = { type: node.type, depth, ids: node.markedContentIds, alt: node.alt ?? '' };
  return own.ids.length > 0 || below.length > 0 ? [own, ...below] : [];
}

function readWidget({ name, type, value, options, flags }, widget) {
  const isChoice = type === 'combo' || type === 'list';
  return {
    on: widget.page,
    name,
    type,
    // Of several choices, PDFium gives the first.
    value: widget.checked ?? (isChoice || type === 'text' ? ([value].flat()[0] ?? '') : ''),
    exportValue: widget.exportValue,
    options: isChoice ? options.map(({ label }) => label) : [],
    readOnly: flags.includes('readOnly'),
    required: flags.includes('required'),
  };
}

async function ourFacts(bytes, password) {
  const pdf = await open(bytes, { password });
  const { title, author, producer } = pdf.metadata;
  const facts = {
    metadata: [title, author, producer].map((value) => value ?? ''),
    labels: [],
    outline: (await pdf.flatOutline()).map(({ title, level, page, uri }) => ({ title, level, page, uri })),
    attachments: [],
    annotations: [],
    links: [],
    fields: (await pdf.fields()).flatMap((field) => field.widgets.map((widget) => readWidget(field, widget))),
    structure: [],
  };
  for (const { name, bytes } of await pdf.attachments())
    facts.attachments.push({ name, data: Buffer.from(await bytes()).toString('base64') });
  for await (const page of pdf.pages()) {
    const on = page.number;
    facts.labels.push(page.label ?? '');
    for (const { subtype, contents, x0, top, x1, bottom } of page.annotations()) {
      facts.annotations.push({ on, subtype, contents: contents ?? '', box: [x0, top, x1, bottom] });
    }
    for (const link of page.links()) facts.links.push({ on, page: link.page, uri: link.uri });
    for (const element of (page.structure()?.roots ?? []).flatMap((root) => elementsUnder(root, 0)))
      facts.structure.push({ on, ...element });
  }
  await pdf.close();
  return facts;
}

/** White space is normalised on our side, and boxes are rounded. */
function same(a, b) {
  if (typeof a === 'string' && typeof b === 'string')
    return a.replace(/[\s\0]+/g, ' ').trim() === b.replace(/[\s\0]+/g, ' ').trim();
  if (typeof a === 'number' && typeof b === 'number') return Math.abs(a - b) <= BOX_TOLERANCE_PT;
  if (!(a instanceof Object && b instanceof Object)) return a === b;
  return Object.keys({ ...a, ...b }).every((key) => same(a[key], b[key]));
}

const compareByPositionAndName = (a, b) =>
  a.on - b.on || a.name.localeCompare(b.name) || String(a.exportValue).localeCompare(b.exportValue);
const brief = (value) => JSON.stringify(value)?.slice(0, 240);
const totals = {};
for (const path of globSync('**/*.pdf', { cwd: directory, absolute: true }).sort()) {
  const bytes = readFileSync(path);
  let theirs;
  const password = ['', ...passwords].find((candidate) => {
    theirs = pdfiumFacts(bytes, candidate);
    return theirs !== null;
  });
  if (password === undefined) {
    console.log(`${path}: PDFium cannot open it`);
    continue;
  }
  const ours = await ourFacts(bytes, password || undefined);
  for (const facts of [ours, theirs]) facts.fields.sort(compareByPositionAndName);
  for (const kind of Object.keys(theirs)) {
    totals[kind] ??= { files: 0, items: 0, differingFiles: 0 };
    totals[kind].files++;
    totals[kind].items += theirs[kind].filter(Boolean).length;
    if (same(ours[kind], theirs[kind])) continue;
    totals[kind].differingFiles++;
    process.exitCode = 1;
    const at = [...ours[kind], undefined].findIndex((item, i) => !same(item, theirs[kind][i]));
    console.log(`${path}: ${kind}, ${ours[kind].length} against ${theirs[kind].length}`);
    console.log(`  ours   ${brief(ours[kind][at])}\n  PDFium ${brief(theirs[kind][at])}`);
  }
}
console.table(totals);
