// Gives each table a title and units, from its caption, its top rows and the blocks above it.
import { getCentreX, getWidth, measureOverlapX } from '../../../model/box.ts';
import { type Block, isFurniture } from '../../../model/result.ts';
import type { Table } from '../../../model/table.ts';
import { endsOpen, endsSentence, startsInLowerCase } from '../../text/continuation.ts';
import { findLabel, TABLE_LABEL } from '../../text/labels.ts';
import { countLetters } from '../../text/predicates.ts';
import { isUpright, type TablePage } from './joins.ts';
import { findHeaderUnits, findUnits, isUnitsLine, removeUnits } from './units.ts';

/** The tallest blank under a heading or an introduction, and under a plain line that names the table. */
const MAX_GAP_EM = 5;
const MAX_PLAIN_TITLE_GAP_EM = 2;
const MAX_PLAIN_TITLE_LENGTH = 100;
/** A title starts, or is centred, within this ratio of the table's width from where the table does. */
const MAX_OFFSET_RATIO = 0.15;
const MAX_SPACE_EM = 2;
/** How many lines, such as "(Unaudited)" or a date, may stand between a title and its table. */
const MAX_SUBTITLE_COUNT = 4;

/** A sentence ends before a capital, and not in an abbreviation such as "Inc.", "vs." or "U.S.". */
const SENTENCE_BREAK = /(?<=[^\s.]{4}[.!?]|[\d)%][.!?])(?<!\bCorp\.|\bapprox\.) (?=[A-ZÀ-ÞА-Я])|(?<=。)/;
const REFERS_TO_TABLE =
  /\b(?:following (?:tables?|is an?)|tables? (?:below|that follows)|as follows|tableau (?:suivant|ci-dessous)|folgenden? tabelle|siguiente (?:tabla|cuadro))\b|(?:次|以下)のとおり|如下/i;
const INTRODUCTION_START =
  /^the (?:following(?: tables?)?|tables? below) (?:sets? (?:forth|out)|is|are|(?:present|show|summari[sz]e|provide|list|give|detail|reflect|reconcile|illustrate)s?) (?:information (?:about|on|regarding) )?(?:the |an? |our )?/i;
const INTRODUCTION_END =
  /,? (?:(?:is|are|was|were) (?:\w+ed )?as follows|(?:includes?|included|consist(?:s|ed)? of) the following)$/i;
/** A line in brackets, or one that gives only a date or a period. */
const SUBTITLE =
  /^\(.*\)$|^unaudited$|^(?:as (?:of|at) |for the .{0,40}end(?:ed|ing) |(?:\w+ )?(?:years?|months|quarters?) end(?:ed|ing) ).{0,40}$|^(?:\d\d? )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? (?:\d\d?, )?\d{4}$/i;

/** Sets `title` and `units` on every table of `pages`. Headings and page artifacts must be labelled first. */
export function assignTitles(pages: readonly TablePage[]): void {
  for (let pageIndex = 0; pageIndex < pages.length; pageIndex++) {
    const page = pages[pageIndex];
    if (page.tables.length === 0) continue;
    const previous = pages[pageIndex - 1]?.number === page.number - 1 ? [pages[pageIndex - 1], page] : [page];
    const flow = previous.flatMap((owner) =>
      owner.blocks.filter(isInFlow).map((block) => ({ block, table: owner.tables[block.table ?? -1], page: owner })),
    );
    for (let index = 0; index < flow.length; index++) {
      if (flow[index].table && flow[index].page === page) describeTable(flow, index);
    }
  }
}

const isInFlow = (block: Block): boolean =>
  !isFurniture(block) && block.kind !== 'footnote' && block.kind !== 'table-note';

interface FlowItem {
  block: Block;
  table: Table | undefined;
  page: TablePage;
}

function describeTable(flow: readonly FlowItem[], tableIndex: number): void {
  const table = flow[tableIndex].table as Table;
  const { caption } = table;
  let title = caption === null ? findFramedTitle(table) : getCaptionTitle(caption);
  let units = findHeaderUnits(table) ?? findUnits(caption ?? '');
  for (let index = tableIndex - 1; index >= Math.max(0, tableIndex - 1 - MAX_SUBTITLE_COUNT); index--) {
    const { block, table: sibling, page } = flow[index];
    if (sibling) {
      // One title often stands over a series of tables, one for each period.
      if (title === null && sibling.caption === null && areSiblings(sibling, table)) {
        title = sibling.title ?? null;
        units ??= sibling.units ?? null;
      }
      break;
    }
    const gapEm = page === flow[index + 1].page ? getGapEm(block, flow[index + 1].block, table) : MAX_GAP_EM;
    if (gapEm > MAX_GAP_EM || block.kind === 'figure') break;
    const text = block.text.replaceAll('\n', ' ');
    if (isUnitsLine(text) || SUBTITLE.test(text)) {
      units ??= findUnits(text);
      continue;
    }
    if (isStrayHeader(block, table)) continue;
    const found = title === null ? findBlockTitle(block, text, gapEm) : null;
    if (found !== null) {
      title = tidyTitle(found);
      units ??= findUnits(found);
    }
    break;
  }
  table.title = title;
  table.units = units;
}

/** True if the two tables have the same corner cell, or the same first row but for its dates. */
const areSiblings = ({ rows: [a] }: Table, { rows: [b] }: Table): boolean =>
  (Boolean(a[0]) && a[0] === b[0]) || a.join().replace(/[\d\s]/g, '') === b.join().replace(/[\d\s]/g, '');

/** True if `block` is a row of cells, or names only some columns: a header that was left out of `table`. */
function isStrayHeader(block: Block, table: Table): boolean {
  if (block.lines.length !== 1 || !isUpright(table)) return false;
  const [{ words, spans }] = block.lines;
  const width = getWidth(table);
  const isAligned = block.x0 < table.x0 + MAX_OFFSET_RATIO * width || table.cells[0].x0 > table.x0;
  if (!isAligned && Math.abs(getCentreX(block) - getCentreX(table)) > MAX_OFFSET_RATIO * width) return true;
  // The first gap may follow a section's number.
  return words.some((word, index) => index > 1 && word.x0 - words[index - 1].x1 > MAX_SPACE_EM * spans[0].size);
}

/** The blank between `upper` and `lower`, in the size of `upper`; Infinity if `upper` is not over `table`. */
function getGapEm(upper: Block, lower: Block, table: Table): number {
  const size = upper.lines[0]?.spans[0]?.size ?? 1;
  // The text of a sideways table's page runs down it.
  if (measureOverlapX(upper, lower) < 0 && upper.bottom - upper.top > upper.x1 - upper.x0)
    return -measureOverlapX(upper, lower) / size;
  const isAbove = upper.top < lower.top && (measureOverlapX(upper, table) > 0 || upper.x1 < table.x0);
  return isAbove ? (lower.top - upper.bottom) / size : Infinity;
}

/** The part of `block` that names the table under it, or null. */
function findBlockTitle({ kind, lines }: Block, text: string, gapEm: number): string | null {
  if (countLetters(text) < 2) return null;
  if (kind === 'heading' || kind === 'title') return text;
  if (kind !== 'paragraph' && kind !== 'list-item' && kind !== 'caption') return null;
  if (kind === 'caption' && findLabel(text).length > 0) return null;
  const sentences = text.split(SENTENCE_BREAK);
  const last = sentences[sentences.length - 1];
  if (/[:：]$/.test(last)) return last;
  const introduction = sentences.findLast((sentence) => REFERS_TO_TABLE.test(sentence));
  if (introduction !== undefined) return introduction;
  const isPlainTitle =
    (kind === 'paragraph' || kind === 'caption') &&
    gapEm <= MAX_PLAIN_TITLE_GAP_EM &&
    sentences.length === 1 &&
    lines.length <= 2 &&
    text.length <= MAX_PLAIN_TITLE_LENGTH &&
    !(endsSentence(text) || endsOpen(text) || startsInLowerCase(text));
  return isPlainTitle ? text : null;
}

/** The first sentence after the caption's label, or the label if nothing follows it. */
function getCaptionTitle(caption: string): string {
  const label = findLabel(caption);
  const text = caption.slice(label.kind === TABLE_LABEL ? label.length : 0).replace(/^[\s.:：|–—-]+/, '');
  return tidyTitle(text.split(SENTENCE_BREAK, 1)[0]) ?? caption;
}

/** The text of a first row that is one cell across the whole table, over a header. */
function findFramedTitle({ rows, cells: [first], headerRows }: Table): string | null {
  const isTitle = headerRows > 0 && first.colSpan > 1 && first.colSpan === rows[0].length && !isUnitsLine(first.text);
  return isTitle ? tidyTitle(first.text.replaceAll('\n', ' ')) : null;
}

/** `text` without its units, its closing punctuation and the words that only point at the table; null if none is left. */
function tidyTitle(text: string): string | null {
  const subject = removeUnits(text)
    .replace(/\s?[.:：。]$/, '')
    .replace(INTRODUCTION_END, '');
  const title = subject.replace(INTRODUCTION_START, '');
  if (countLetters(title) === 0) return null;
  return title === subject ? title : title[0].toUpperCase() + title.slice(1);
}
