import { measureOverlapX } from '../../../model/box.ts';
import { endsSentence } from '../../text/continuation.ts';
import {
  addLine,
  type BlockBuilder,
  createBuilder,
  dropLineBreaks,
  getLastLine,
  type LayoutNode,
} from '../block-builder.ts';
import type { BodyTextStyle } from '../body-style.ts';
import { isSameSize, type StyledLine } from '../styled-line.ts';

const SMALLER_RATIO = 0.94;
/** Footnotes end in the lowest part of the page. */
const FOOTNOTE_ZONE_RATIO = 0.6;
const BOTTOM_MARGIN_RATIO = 0.88;
const MAX_MARK_LENGTH = 5;
const RAGGED_EM = 4;
const MAX_SOLID_LEADING_EM = 1.35;
/** Word processors may set a note like the text, with its number against its first word. */
const GLUED_NUMBER = /^\d{1,3}(?=\p{Lu}\p{Ll})/u;
const NOTE_MARK = /^(?:\d{1,3}\.?(?= \D)|[*∗†‡§¶]{1,3}|[¹²³⁰⁴-⁹]+)/;

const hasRaisedMark = ({ shown: { spans } }: StyledLine): boolean =>
  spans[0].script === 'super' && spans.length > 1 && spans[0].text.length <= MAX_MARK_LENGTH;

const isSetSolid = (upper: BlockBuilder, lower: BlockBuilder): boolean =>
  lower.lines[0].baseline - getLastLine(upper).baseline < MAX_SOLID_LEADING_EM * lower.lines[0].size;

function findNoteMark(line: StyledLine): string | null {
  const { shown, text } = line;
  if (hasRaisedMark(line)) return shown.spans[0].text.trim();
  return (NOTE_MARK.exec(text) ?? GLUED_NUMBER.exec(text))?.[0] ?? null;
}

/** Small, marked text at the foot of a column, with no body text under it. Notes set solid are separated. */
export function withFootnotes(items: LayoutNode[], body: BodyTextStyle, pageHeight: number): LayoutNode[] {
  const isNoteLike = (item: LayoutNode): item is BlockBuilder =>
    !item.isFloat &&
    item.headingScore <= 0 &&
    item.kind !== 'caption' &&
    item.kind !== 'table-note' &&
    (item.lines[0].size < SMALLER_RATIO * body.size ||
      (item.kind === 'paragraph' &&
        item.top > FOOTNOTE_ZONE_RATIO * pageHeight &&
        GLUED_NUMBER.test(item.lines[0].text)));
  if (!items.some(isNoteLike)) return items;
  const result: LayoutNode[] = [];
  for (let first = 0; first < items.length;) {
    let end = first;
    while (end < items.length && isNoteLike(items[end]) && (end === first || items[end].top > items[end - 1].top))
      end++;
    if (end === first) {
      result.push(items[first++]);
      continue;
    }
    const isAtFoot = endsColumn(items[end - 1], items[end], pageHeight) && first > 0;
    let marked = isAtFoot && interrupts(items[first - 1], items[first], body);
    for (const item of items.slice(first, end)) {
      if (item.isFloat) {
        result.push(item);
        continue;
      }
      const previous = result.at(-1);
      // A URL in a monospace font is no listing if it has a raised mark, or is set solid under a note.
      const isListing = item.kind === 'code' && !hasRaisedMark(item.lines[0]);
      marked ||= isAtFoot && !isListing && findNoteMark(item.lines[0]) !== null;
      if (marked && !isListing) for (const note of splitNotes(item)) result.push(note);
      else if (marked && previous?.kind === 'footnote' && isSetSolid(previous, item)) {
        for (const line of item.lines) addLine(previous, line);
        result.splice(-1, 1, ...splitNotes(previous));
      } else result.push(item);
    }
    first = end;
  }
  return result;
}

/** Unmarked small print, such as the rest of a note, shows itself by cutting into a sentence. */
function interrupts(above: LayoutNode, note: LayoutNode, body: BodyTextStyle): boolean {
  if ((above.kind !== 'paragraph' && above.kind !== 'list-item') || note.kind !== 'paragraph' || above.lines.length < 2)
    return false;
  const last = getLastLine(above);
  const isOpen = !endsSentence(last.text) && last.end > above.column.end - RAGGED_EM * last.size;
  return isOpen && isSameSize(last, body) && note.top - above.bottom > body.size && note.lines.length > 1;
}

const endsColumn = (last: LayoutNode, next: LayoutNode | undefined, pageHeight: number): boolean =>
  last.bottom > FOOTNOTE_ZONE_RATIO * pageHeight &&
  (!next || next.top < last.top || measureOverlapX(last, next) < 0 || next.top > BOTTOM_MARGIN_RATIO * pageHeight);

function splitNotes({ lines, column }: BlockBuilder): BlockBuilder[] {
  const notes: BlockBuilder[] = [];
  dropLineBreaks(lines.map(({ shown }) => shown));
  for (const line of lines) {
    const note = notes.at(-1);
    const mark = findNoteMark(line);
    const isNext = mark !== null && Number.parseInt(mark, 10) === Number.parseInt(note?.marker ?? '', 10) + 1;
    if (note && !isNext) addLine(note, line);
    else notes.push(createBuilder(line, column, 'footnote', mark));
  }
  return notes;
}
