// Gives each builder its kind. Earlier rules win.
import { DECISIVE_LOG_ODDS } from '../../scoring/tree-model.ts';
import { startsInLowerCase } from '../../text/continuation.ts';
import { countLetters } from '../../text/predicates.ts';
import type { TagIndex } from '../../text/tag-index.ts';
import { type BlockBuilder, getText, keepLineBreaks, type LayoutNode } from '../block-builder.ts';
import type { BodyTextStyle } from '../body-style.ts';
import type { StyledLine } from '../styled-line.ts';
import { withCaptions } from './captions.ts';
import { restoreCodeSpaces } from './code.ts';
import { withFootnotes } from './footnotes.ts';
import { withWholeFormulas } from './formulas.ts';
import { scoreHeadings } from './headings.ts';
import { attachTableText } from './table-text.ts';

const MAX_TAGGED_HEADING_LINES = 4;
const NESTING_EM = 0.7;
/** A block that starts this far above the end of the last one is in another column. */
const COLUMN_TURN_EM = 2;
const MAX_LIST_DEPTH = 6;
const KEY_AND_VALUE = /^\p{L}[^:：.]{0,30}[:：] ?\S/u;
const MAX_PAIR_LENGTH = 70;
const MAX_PAIR_WORDS = 8;
const MIN_VERSE_LINES = 4;
const MAX_VERSE_LENGTH = 55;
const CAPITALISED = /^["“‘']?\p{Lu} ?\p{Ll}/u;

export function classifyNodes(
  grouped: LayoutNode[],
  body: BodyTextStyle,
  tags: TagIndex,
  pageHeight: number,
  isMainLayer: boolean,
): LayoutNode[] {
  const captioned = withCaptions(withWholeFormulas(grouped, body.size), body);
  const nodes = captioned.some(({ kind }) => kind === 'table') ? attachTableText(captioned, body) : captioned;
  // Sideways text is a stamp, a tab label or the name of an axis.
  if (isMainLayer) scoreHeadings(nodes, body, pageHeight);
  for (const node of nodes) if (node.kind === 'paragraph' || node.kind === 'list-item') takeTaggedLevel(node, tags);
  const items = withFootnotes(nodes, body, pageHeight);
  for (const item of items) {
    if (item.isFloat || item.isPseudocode || item.headingScore > 0) continue;
    if (item.kind === 'code') restoreCodeSpaces(item);
    else if (item.kind === 'paragraph' && isKeyValue(item)) item.kind = 'key-value';
    else if (item.kind === 'paragraph' && isVerse(item)) keepLineBreaks(item.lines.map((line) => line.shown));
  }
  nestListItems(items);
  return items;
}

function takeTaggedLevel(builder: BlockBuilder, tags: TagIndex): void {
  const { lines } = builder;
  const getLevel = ({ ranges }: StyledLine): number =>
    tags.getContext(ranges[ranges.length - 1].run.style.mark?.id ?? null).headingLevel;
  if (lines.length > MAX_TAGGED_HEADING_LINES || !lines.every(getLevel) || countLetters(getText(builder)) === 0) return;
  builder.headingScore = DECISIVE_LOG_ODDS;
  builder.taggedLevel = getLevel(lines[0]);
}

const isPair = ({ text }: StyledLine): boolean =>
  text.length <= MAX_PAIR_LENGTH && (text.includes(':') || text.includes('：')) && KEY_AND_VALUE.test(text);

/** Short lines that each hold a label, a colon and a value. A lone one must not read like a sentence. */
function isKeyValue({ lines }: BlockBuilder): boolean {
  if (!lines.every(isPair)) return false;
  if (lines.length === 1)
    return !/[.!?。]$|:\/\//.test(lines[0].text) && lines[0].text.split(' ').length <= MAX_PAIR_WORDS;
  keepLineBreaks(lines.map((line) => line.shown));
  return true;
}

/** Short lines that all start with a capital were broken by their author. */
const isVerse = ({ lines }: BlockBuilder): boolean =>
  lines.length >= MIN_VERSE_LINES &&
  lines.every(({ text }) => text.length <= MAX_VERSE_LENGTH && !startsInLowerCase(text) && CAPITALISED.test(text));

/** An item is nested in the last one before it whose marker is further out. */
function nestListItems(items: readonly LayoutNode[]): void {
  if (!items.some(({ kind }) => kind === 'list-item')) return;
  let starts: number[] = [];
  let bottom = 0;
  for (const item of items) {
    if (item.isFloat) continue;
    const { start, size } = item.lines[0];
    const tolerance = NESTING_EM * size;
    if (item.top < bottom - COLUMN_TURN_EM * size) starts = [];
    bottom = item.bottom;
    if (item.kind !== 'list-item' || item.headingScore > 0) {
      if (item.kind === 'list-item') item.level = 1;
      if (item.headingScore > 0 || start < starts[0] + tolerance) starts = [];
      continue;
    }
    while (starts.length > 0 && start < starts[starts.length - 1] + tolerance) starts.pop();
    starts.push(start);
    item.level = Math.min(starts.length, MAX_LIST_DEPTH);
  }
}
