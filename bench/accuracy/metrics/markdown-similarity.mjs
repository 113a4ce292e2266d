// The Markdown metric of opendataloader-bench.
//   NID   reading order: 1 - (insertions + deletions) / (both lengths), over the whole text
//   TEDS  tables: tree edit similarity (Zhong et al. 2020), where the truth has a table
//   MHS   headings: tree edit similarity of the sections, where the truth has a heading
// A document's overall score is the mean of those that apply; each figure is a mean over documents.
// To stay comparable with the public leaderboard, its blind spots are kept: heading levels are
// ignored, markup counts as text, and an invented table or heading costs no TEDS or MHS in a
// document that has none.
import { computeIndelDistance, computeTreeDistance } from './edit-distances.mjs';
import { computeMean } from './statistics.mjs';

const collapseSpaces = (text) => text.replace(/\s+/g, ' ').trim();
const createNode = (kind, text = '') => ({ kind, text, children: [] });
const ENTITIES = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#x27;' };
const NAMED_ENTITIES = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: ' ' };
const decodeEntities = (text) =>
  text.replace(/&(?:#(x[\da-f]{1,5}|\d{1,6})|(\w+));/gi, (all, code, name) =>
    code ? String.fromCodePoint(Number(`0${code}`)) : Object.hasOwn(NAMED_ENTITIES, name) ? NAMED_ENTITIES[name] : all,
  );

// Pipe tables become one line of HTML before anything is compared.
function convertPipeTables(markdown) {
  const lines = markdown.split(/\r\n|[\n\r\v\f\u2028\u2029]/);
  const rows = lines.map((line) =>
    line.includes('|') && line.trim() !== '|'
      ? line
          .trim()
          .replace(/^\||\|$/g, '')
          .split('|')
          .map((cell) => cell.trim())
      : null,
  );
  const output = [];
  for (let i = 0; i < lines.length; i++) {
    if (!rows[i] || !rows[i + 1]?.every((cell) => /^[-: ]+$/.test(cell))) {
      output.push(lines[i]);
      continue;
    }
    const width = Math.max(rows[i].length, rows[i + 1].length);
    const table = [rows[i++]];
    while (rows[i + 1]) table.push(rows[++i]);
    if (table.length > 1 && !table[0].some(Boolean)) table.shift();
    const html = table.map((row, r) => {
      // Three cells in a wider table are read as a middle cell spanning the rest.
      const getCellText = (c) =>
        row.length === 3 && width > 3 ? row[c === 0 ? 0 : c === width - 1 ? 2 : 1] : (row[c] ?? '');
      const tag = r ? 'td' : 'th';
      const cells = Array.from(
        { length: width },
        (_, c) => `<${tag}>${getCellText(c).replace(/[&<>"']/g, (char) => ENTITIES[char])}</${tag}>`,
      );
      return `<tr>${cells.join('')}</tr>`;
    });
    output.push(`<table>${html.join('')}</table>`);
  }
  return output.join('\n');
}

// All HTML tables under one root, with the number of elements below it; null when there is
// no table. Rows and cells must have their closing tags.
function parseTableTree(text) {
  const open = [createNode('tables')];
  let [cell, cellDepth, depth, size] = [null, 0, 0, 0];
  for (const [token, closing, rawName = '', attributes] of text.matchAll(/<(\/?)([a-z][\w-]*)([^<>]*)>|<|[^<]+/gi)) {
    const name = rawName.toLowerCase().replace(/^th$/, 'td');
    if (name === 'thead' || name === 'tbody' || (!depth && (name !== 'table' || closing))) continue;
    if (name === 'table') depth += closing ? -1 : 1;
    if (name && !closing) size++;
    if (cell && name === 'td' && closing && depth === cellDepth) {
      cell.text = collapseSpaces(decodeEntities(decodeEntities(cell.text)).replace(/<br\s*\/?>/g, ' '));
      cell = null;
    } else if (cell) {
      cell.text += !name ? token : name === 'br' ? '<br></br>' : `<${closing}${name}>`; // markup in a cell is text
    } else if (name && closing) {
      if (open.length > 1 && open.at(-1).kind === name) open.pop();
    } else if (name) {
      const getSpan = (key) => Number(attributes.match(new RegExp(`${key}\\s*=\\s*["']?(\\d+)`, 'i'))?.[1] ?? 1);
      const child = createNode(name === 'td' ? `td ${getSpan('rowspan')} ${getSpan('colspan')}` : name);
      open.at(-1).children.push(child);
      if (name === 'td') [cell, cellDepth] = [child, depth];
      else if (name !== 'br' && name !== 'col') open.push(child);
    }
  }
  return size ? { root: open[0], size } : null;
}

// A flat list of headings, each holding the text up to the next; null when there is no heading.
function parseSectionTree(text) {
  const root = createNode('document');
  const [lead, ...rest] = text.split(/^#{1,6}[^\S\n]+(.*)$/m).map(collapseSpaces);
  if (!rest.length) return null;
  if (lead) root.children.push(createNode('content', lead));
  for (let i = 0; i < rest.length; i += 2) {
    root.children.push(createNode('heading', rest[i]));
    if (rest[i + 1]) root.children.at(-1).children.push(createNode('content', rest[i + 1]));
  }
  return { root, size: 1 + [lead, ...rest].filter((part, i) => part || i % 2).length };
}

function computeTreeSimilarity(truth, predicted) {
  if (!truth) return null;
  return predicted ? 1 - computeTreeDistance(truth.root, predicted.root) / Math.max(truth.size, predicted.size, 1) : 0;
}

export function compareMarkdown(expectedMarkdown, actualMarkdown) {
  const texts = [expectedMarkdown, actualMarkdown].map(convertPipeTables);
  const [a, b] = texts.map((text) => [...collapseSpaces(text)]);
  const nid = a.length ? 1 - computeIndelDistance(a, b) / (a.length + b.length) : null;
  const teds = computeTreeSimilarity(...texts.map(parseTableTree));
  const headings = computeTreeSimilarity(...texts.map(parseSectionTree));
  const mhs = headings === null ? null : Math.max(0, headings);
  return { nid, teds, mhs, overall: computeMean([nid, teds, mhs]) };
}
