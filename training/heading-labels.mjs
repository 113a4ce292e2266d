// Says which blocks of a document are headings. A block that is left out of the map is unknown.
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { getTitleKey } from '../src/analysis/document/printed-contents.ts';
import { getMainLine, getMainSpan } from '../src/analysis/layout/block-styles.ts';
import { classifySectionName } from '../src/analysis/layout/kinds/section-names.ts';
import { isBareNumber, parseNumbering } from '../src/analysis/layout/numbering.ts';
import { containsCentre } from '../src/model/box.ts';

const MIN_MATCH_COUNT = 3;
/** Bookmarks are trusted if this ratio of them name a block. */
const MIN_MATCH_RATIO = 0.6;
const MAX_PART_COUNT = 3;
const MAX_LOGO_LENGTH = 14;
const MIN_PROSE_LENGTH = 60;

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const toBox = ([x0, top, x1, bottom]) => ({ x0, top, x1, bottom });
const getKey = (text) => getTitleKey(text.slice(parseNumbering(text)?.length ?? 0).normalize('NFKC'));
const getSpan = (block) => getMainSpan(getMainLine(block));
const getStyleKey = (block) => `${getSpan(block).font} ${Math.round(getSpan(block).size)} ${getSpan(block).color}`;
const listBlocks = (pages) => pages.flatMap(({ blocks }) => blocks.map(({ block }) => block));

/** `boxLabels` is the document's line of labels/model-labelled/headings.jsonl, if it has one. */
export function labelBlocks({ path, pages, outline }, boxLabels) {
  if (boxLabels) return labelByBoxes(pages, boxLabels.pages);
  const markdownPath = join(dirname(path), '../markdown', basename(path).replace(/pdf$/, 'md'));
  if (existsSync(markdownPath)) {
    const titles = [...readFileSync(markdownPath, 'utf8').matchAll(/^#+ (.+)/gm)].map(([, title]) => ({ title }));
    const matched = matchTitles(pages, titles);
    return new Map(listBlocks(pages).map((block) => [block, matched.has(block)]));
  }
  const truthPath = path.replace(/pdf$/, 'json');
  const truth = existsSync(truthPath) ? readJson(truthPath) : null;
  if (truth?.blocks) return labelByBoxes(pages, convertGeneratedTruth(truth.blocks));
  const entries = Array.isArray(truth)
    ? truth.map(({ text }) => ({ title: text }))
    : outline.filter((entry) => pages.some(({ number }) => number === entry.page));
  const matched = matchTitles(pages, entries);
  if (matched.size < MIN_MATCH_RATIO * entries.length) return new Map();
  for (const page of pages) for (const { block, taggedLevel } of page.blocks) if (taggedLevel > 0) matched.add(block);
  return matched.size < MIN_MATCH_COUNT ? new Map() : labelByPartialTruth(pages, matched);
}

const convertGeneratedTruth = (blocks) =>
  [
    ...Map.groupBy(
      blocks.filter(({ box }) => box),
      ({ page }) => page,
    ),
  ].map(([number, own]) => ({
    number,
    headings: own.filter(({ kind }) => kind === 'heading' || kind === 'title').map(({ box }) => box),
    // These look like a heading over a table or a box, and are one in many real documents.
    ignore: own.filter(({ role }) => ['table-title', 'card', 'box'].includes(role)).map(({ box }) => box),
  }));

function labelByBoxes(pages, labelledPages) {
  const labels = new Map();
  for (const { number, headings, ignore } of labelledPages) {
    for (const block of listBlocks(pages.filter((page) => page.number === number))) {
      const isInside = (box) => containsCentre(toBox(box), block);
      if (!ignore.some(isInside)) labels.set(block, headings.some(isInside));
    }
  }
  return labels;
}

/** The blocks that `entries` name. Of several with the same words, the most prominent is the heading. */
function matchTitles(pages, entries) {
  const runsByKey = new Map();
  for (const page of pages) {
    const blocks = listBlocks([page]);
    for (let first = 0; first < blocks.length; first++) {
      for (let count = 1; count <= MAX_PART_COUNT && blocks[first + count - 1]?.lines.length > 0; count++) {
        const run = blocks.slice(first, first + count);
        if (count > 1 && (getKey(run[0].text) === '' || getStyleKey(run[0]) !== getStyleKey(run.at(-1)))) break;
        const text = run.map((block) => block.text).join(' ');
        if (/\D \d+$/.test(text) && page.blocks[first].features === null) break;
        const before = blocks[first - 1];
        const hasNumberOver = before?.lines.length > 0 && isBareNumber(before.text, parseNumbering(before.text));
        const prominence = getSpan(run[0]).size + (getSpan(run[0]).bold ? 0.5 : 0);
        if (hasNumberOver && getSpan(before).size > page.bodySize) run.push(before);
        runsByKey.getOrInsert(getKey(text) || text, []).push({ run, prominence, number: page.number });
      }
    }
  }
  const matched = new Set();
  for (const { title, page } of entries) {
    const [best] = (runsByKey.get(getKey(title) || title) ?? [])
      .filter(({ run, number }) => (page ?? number) === number && !matched.has(run[0]))
      .sort((a, b) => b.prominence - a.prominence);
    for (const block of best?.run ?? []) matched.add(block);
  }
  return matched;
}

/** Bookmarks and tags often leave out the title, front and back matter, and the deepest headings. */
function labelByPartialTruth(pages, matched) {
  const labels = new Map();
  const styleKeys = new Set([...matched].map(getStyleKey));
  let isInBody = false;
  for (const page of pages) {
    const blocks = listBlocks([page]).filter(({ lines }) => lines.length > 0);
    const maxSize = Math.max(...blocks.map((block) => (block.text.length > MAX_LOGO_LENGTH ? getSpan(block).size : 0)));
    blocks.forEach((block, index) => {
      const { size, bold, italic, font } = getSpan(block);
      const numbering = parseNumbering(block.text);
      const next = blocks[index + 1];
      const isDistinct = bold || italic || size > 1.1 * page.bodySize || (next && font !== getSpan(next).font);
      const opensText = next !== undefined && (next.text.length > MIN_PROSE_LENGTH || matched.has(next));
      const isNamed = classifySectionName(block.text.slice(numbering?.length ?? 0)) > 0;
      const isTitle =
        page.number === 1 &&
        !isInBody &&
        size === maxSize &&
        size > 1.2 * page.bodySize &&
        (block.text.length > MIN_PROSE_LENGTH || blocks.every((other) => getSpan(other).size <= size));
      isInBody ||= matched.has(block);
      if (matched.has(block) || isTitle || (isNamed && isDistinct && opensText)) labels.set(block, true);
      else if (page.number === 1 && !isInBody && !isNamed) {
        if (size < maxSize) labels.set(block, false);
      } else {
        const isInHeadingStyle = isDistinct && styleKeys.has(getStyleKey(block)) && size > 1.05 * page.bodySize;
        const mayBeSubheading =
          opensText && (isDistinct || numbering?.path.length > 1) && /^[^a-z].*[^.,;]$/.test(block.text);
        const isUnknown = isNamed || isInHeadingStyle || (mayBeSubheading && block.kind !== 'code');
        if (!isUnknown) labels.set(block, false);
      }
    });
  }
  return labels;
}
