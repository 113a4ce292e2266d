import { type Box, getWidth, measureOverlapX, measureOverlapY } from '../../../model/box.ts';
import { endsSentence } from '../../text/continuation.ts';
import { findLabel, startsWithCaptionLabel } from '../../text/labels.ts';
import { addLine, type BlockBuilder, dropLineBreaks, getLastLine, getText, type LayoutNode } from '../block-builder.ts';
import type { BodyTextStyle } from '../body-style.ts';

/** Any word and a number, for the languages whose labels are not known. */
const NUMBERED = /^[^\s\d.]{2,12}\.? ?(?:[A-Z]{0,2}[.-]?\d+(?:[-.–]\d+)*[a-z]?|[IVX]+)[.:]/;

const MAX_DISTANCE_EM = 2.5;
/** Sizes, over that of the text. */
const MAX_SIZE_RATIO = 1.05;
const PLAIN_RATIO = 0.95;
const QUIET_RATIO = 0.93;
const MAX_UNNAMED_DISTANCE_EM = 1.5;
const MAX_UNNAMED_LINES = 4;

/** A label that stands alone, such as "Figure 2.", takes the text that is set right under it. */
export function withCaptions(items: readonly LayoutNode[], body: BodyTextStyle): LayoutNode[] {
  const result: LayoutNode[] = [];
  for (let i = 0; i < items.length; i++) {
    const item = items[i];
    result.push(item);
    if (item.kind !== 'paragraph' || !isCaption(item, i > 0 ? items[i - 1] : undefined, items.at(i + 1), body))
      continue;
    item.kind = 'caption';
    const next = items[i + 1];
    const isLabel = getText(item).length - findLabel(item.lines[0].text).length <= 1;
    if (isLabel && next?.kind === 'paragraph' && isWithin(item, next, body.size / 2)) {
      for (const line of next.lines) addLine(item, line);
      i++;
    }
    dropLineBreaks(item.lines.map(({ shown }) => shown));
  }
  return result;
}

function isCaption(
  builder: BlockBuilder,
  before: LayoutNode | undefined,
  after: LayoutNode | undefined,
  body: BodyTextStyle,
): boolean {
  const first = builder.lines[0];
  if (first.leadsToPage) return false;
  const isAttached = isBeside(builder, before, body) || isBeside(builder, after, body);
  const isPlain = first.shown.spans[0].font === body.font && first.size > PLAIN_RATIO * body.size;
  if (startsWithCaptionLabel(first.text)) {
    // A paragraph may start with the end of a sentence: "… as in / Figure 2. The next".
    return isAttached || !isPlain || builder.lines.length <= 2;
  }
  if (!isAttached || first.size > MAX_SIZE_RATIO * body.size) return false;
  if (NUMBERED.test(first.text) && !isPlain) return true;
  const isQuiet = first.size < QUIET_RATIO * body.size || first.italic;
  const isUnder = before?.kind === 'figure' && isBeside(builder, before, body) && measureOverlapX(builder, before) > 0;
  if (isUnder && isInCaptionFace(builder, before, body)) return true;
  return isQuiet && isUnder && !first.bold && builder.lines.length <= MAX_UNNAMED_LINES && builder.marker === null;
}

/** Magazines set a caption of any length in a face of its own, close under its picture and no wider. */
const isInCaptionFace = (builder: BlockBuilder, figure: Box, body: BodyTextStyle): boolean =>
  builder.lines.length > 1 &&
  body.characters > 0 &&
  builder.lines.every(({ main }) => main.font !== body.font) &&
  measureOverlapY(builder, figure) > -MAX_UNNAMED_DISTANCE_EM * body.size &&
  measureOverlapX(builder, figure) > getWidth(builder) - body.size &&
  endsSentence(getLastLine(builder).text);

const isBeside = (builder: BlockBuilder, item: LayoutNode | undefined, body: BodyTextStyle): boolean =>
  !!item?.isFloat && item.kind !== 'formula' && isWithin(builder, item, MAX_DISTANCE_EM * body.size);

const isWithin = (a: Box, b: Box, maxDistance: number): boolean =>
  measureOverlapX(a, b) > -maxDistance && measureOverlapY(a, b) > -maxDistance;
