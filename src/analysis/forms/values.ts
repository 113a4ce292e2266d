// Tells what was filled in from what was printed, when no font is named.

import { type Box, getCentreX, getCentreY, getHeight } from '../../model/box.ts';
import { BoxIndex } from '../graphics/box-index.ts';
import { endsWithColon, hasWords, isEnumerator, isShort, looksLikeData } from './label-text.ts';
import {
  findLeftNeighbour,
  findNeighbourAbove,
  findNeighbourBelow,
  findRightNeighbour,
  groupItems,
} from './neighbours.ts';
import type { FormToken, Ruling } from './tokens.ts';

/** Past this much empty blank, the next text is another label. */
const EMPTY_BLANK_LINES = 3;
/** A label with a field this near on its row has no value under it. */
const MAX_SLOT_DISTANCE_LINES = 10;
const CAPTION_GAP_LINES = 1.1;
const CAPTION_INDENT_LINES = 1;
/** Type this much larger than its neighbour is a heading to it, not a label. */
const HEADING_RATIO = 1.15;
const SMALLER_RATIO = 0.92;
/** A caption lies this much nearer to its value than to what is above it. */
const CAPTION_NEARNESS = 1.4;
/** The rows of a column of values are no further apart than this. */
const ROW_GAP_LINES = 1.5;
/** A font or a style needs this many votes, and half of its tokens. */
const MIN_VOTES = 2;

const isCaption = ({ text }: FormToken): boolean =>
  hasWords(text) && isShort(text) && !looksLikeData(text) && !/\p{L}{5}[.,]$/u.test(text);

/** The tokens that are values. `slots` are the fields, checkboxes and values that are already known. */
export function findValues(rows: readonly FormToken[][], ruling: Ruling, slots: BoxIndex<Box>): Set<FormToken> {
  return new ValueFinder(rows, ruling, slots).find();
}

class ValueFinder {
  readonly #rows: readonly FormToken[][];
  readonly #tokens: BoxIndex<FormToken>;
  readonly #ruling: Ruling;
  readonly #slots: BoxIndex<Box>;
  readonly #values = new Set<FormToken>();
  /** Tokens that contrast with a label as a value would, each with that label. */
  readonly #likely = new Map<FormToken, FormToken>();
  /** The first cells of a table's rows, which label the rest. */
  readonly #stubs = new Set<FormToken>();
  readonly #lineNumbers = new Set<FormToken>();

  constructor(rows: readonly FormToken[][], ruling: Ruling, slots: BoxIndex<Box>) {
    this.#rows = rows;
    this.#tokens = new BoxIndex(rows.flat());
    this.#ruling = ruling;
    this.#slots = slots;
  }

  find(): Set<FormToken> {
    for (const row of this.#rows) this.#judgeRow(row);
    this.#addByLabelStyle();
    this.#addByValueStyle(getFamily);
    this.#addByValueStyle(({ style }) => style);
    this.#addListValues();
    for (const token of this.#lineNumbers) this.#values.delete(token);
    return this.#values;
  }

  #judgeRow(row: readonly FormToken[]): void {
    let label: FormToken | null = null;
    for (const token of row) {
      if (label && this.#hasSlotBetween(label, token)) label = null;
      if (isLineNumber(token, label, row)) this.#lineNumbers.add(token);
      else if (endsWithColon(token.text) || this.#labelsSlot(token)) label = token;
      else if (this.#judge(token, label, row)) label = null;
      else if (!isEnumerator(token.text)) label = token;
    }
  }

  /** Whether it is a value, or is likely to be. */
  #judge(token: FormToken, label: FormToken | null, row: readonly FormToken[]): boolean {
    const over = findNeighbourAbove(this.#tokens, token, CAPTION_GAP_LINES * getHeight(token));
    const isValue =
      isData(token) ||
      (label && (answers(token, label) || (token === row.at(-1) && endsLeader(token, label)))) ||
      (over &&
        (this.#continuesFrom(token, over) || this.#fillsBoxUnder(token, over) || this.#fillsCellWith(token, over))) ||
      this.#isSigned(token);
    if (isValue) this.#values.add(token);
    const beside = label && contrasts(token, label) && !isEnumerator(token.text) ? label : null;
    const source = beside ?? (over && this.#isCaptionFor(over, token) ? over : this.#getHeader(token, row));
    if (source) this.#likely.set(token, source);
    return Boolean(isValue || source);
  }

  /** The header of the column of likely values that it goes on. */
  #getHeader(token: FormToken, row: readonly FormToken[]): FormToken | undefined {
    const over = findNeighbourAbove(this.#tokens, token, ROW_GAP_LINES * getHeight(token));
    const header =
      over?.style === token.style && isAligned(over, token) && isShort(token.text) ? this.#likely.get(over) : undefined;
    if (!over || !header || header.bottom > getCentreY(over)) return undefined;
    if (row[0] === token && row[1]?.style === token.style && hasWords(token.text) && !wrapsTo(over, token))
      this.#stubs.add(over).add(token);
    return header;
  }

  /** It is in a box, and the caption is outside. Bold type there is the header of a table. */
  #fillsBoxUnder(token: FormToken, over: FormToken): boolean {
    const line = getHeight(token);
    const wall = findLeftNeighbour(this.#ruling.vertical, token, line);
    if (!wall || wall.top < getCentreY(over) || !isCaption(over) || this.#values.has(over)) return false;
    const isOpen = !findLeftNeighbour(this.#ruling.vertical, over, line) && Math.abs(over.x0 - wall.x0) < line;
    return isOpen && !token.run.style.font.bold && this.#isRuledOff(over, token);
  }

  /** It shares a ruled cell with a caption in smaller type. */
  #fillsCellWith(token: FormToken, over: FormToken): boolean {
    if (
      !token.onBlank ||
      over.run.size >= SMALLER_RATIO * token.run.size ||
      !hasWords(over.text) ||
      this.#values.has(over)
    )
      return false;
    return (
      findNeighbourAbove(this.#ruling.horizontal, over, getHeight(over)) !== null && !this.#isRuledOff(over, token)
    );
  }

  /** It is written on a line that has a caption under it. */
  #isSigned(token: FormToken): boolean {
    const under = token.onBlank ? findNeighbourBelow(this.#tokens, token, getHeight(token)) : null;
    if (!under || under.onBlank || !contrasts(token, under) || getFamily(under) === getFamily(token)) return false;
    return !token.run.style.font.bold && !findLeftNeighbour(this.#ruling.vertical, under, Infinity);
  }

  /** A style is for labels if most of its tokens have something that contrasts with them. */
  #addByLabelStyle(): void {
    const sources = new Set(this.#likely.values());
    const labelStyles = new Set<string>();
    for (const tokens of groupItems(this.#tokens.items, ({ style }) => style)) {
      if (carries(tokens, (token) => sources.has(token))) labelStyles.add(tokens[0].style);
    }
    for (const [token, label] of this.#likely)
      if (labelStyles.has(label.style) && !this.#stubs.has(token)) this.#values.add(token);
  }

  /** A typeface, or one style of it, is for values if most of its tokens could be, and none is a label. */
  #addByValueStyle(getKey: (token: FormToken) => string): void {
    const sources = new Set(this.#likely.values());
    const groups = groupItems(this.#tokens.items, getKey);
    for (const tokens of groups.length > 1 ? groups : []) {
      const isLabel = (token: FormToken) => sources.has(token) || endsWithColon(token.text);
      // Only a typeface of its own shows that the first column of a table was filled in too.
      const isPrinted = (token: FormToken) => getKey !== getFamily && (this.#stubs.has(token) || !isShort(token.text));
      if (tokens.some((token) => isLabel(token) || isPrinted(token))) continue;
      if (!carries(tokens, (token) => this.#values.has(token) || this.#likely.has(token))) continue;
      for (const token of tokens) if (getKey === getFamily || this.#likely.has(token)) this.#values.add(token);
    }
  }

  #hasSlotBetween(label: FormToken, token: FormToken): boolean {
    return findLeftNeighbour(this.#slots, token, token.x0 - label.x1) !== null;
  }

  #labelsSlot(token: FormToken): boolean {
    const maxDistance = (token.leaderEnd ?? token.x1) - token.x1 + getHeight(token);
    return !token.onBlank && findRightNeighbour(this.#slots, token, maxDistance) !== null;
  }

  /** It is under `Bill to:`, or is the next line of such a value. */
  #continuesFrom(token: FormToken, over: FormToken): boolean {
    const line = getHeight(token);
    if (Math.abs(over.x0 - token.x0) > CAPTION_INDENT_LINES * line || token.leaderEnd) return false;
    if (this.#values.has(over)) {
      const startsLine = !findLeftNeighbour(this.#tokens, token, EMPTY_BLANK_LINES * line);
      return startsLine && over.style === token.style && wrapsTo(over, token) && !this.#isRuledOff(over, token);
    }
    if (!endsWithColon(over.text) || over.leaderEnd || !isShort(over.text) || !hasWords(over.text)) return false;
    const beside = findRightNeighbour(this.#tokens, over, Infinity);
    const blank = findRightNeighbour(
      this.#ruling.horizontal,
      { ...over, top: getCentreY(over), bottom: over.bottom + line / 2 },
      2 * line,
    );
    return (
      !(beside && this.#values.has(beside)) &&
      !blank &&
      !findRightNeighbour(this.#slots, over, MAX_SLOT_DISTANCE_LINES * line) &&
      token.text.length > 1
    );
  }

  #isCaptionFor(over: FormToken, token: FormToken): boolean {
    const line = getHeight(token);
    const isOver =
      Math.min(Math.abs(over.x0 - token.x0), Math.abs(getCentreX(over) - getCentreX(token))) <=
      CAPTION_INDENT_LINES * line;
    if (!isOver || !contrasts(token, over) || this.#values.has(over) || this.#likely.has(over)) return false;
    const higher = findNeighbourAbove(this.#tokens, over, CAPTION_NEARNESS * Math.max(0, token.top - over.bottom) + 1);
    if (!higher || this.#isRuledOff(higher, over)) return true;
    return over.run.size < SMALLER_RATIO * token.run.size && higher.style !== over.style;
  }

  #isRuledOff(upper: Box, lower: Box): boolean {
    const x = Math.max(upper.x0, lower.x0) + 1;
    return (
      this.#ruling.horizontal.within({ x0: x, top: getCentreY(upper), x1: x, bottom: getCentreY(lower) }).length > 0
    );
  }

  /** In a list of two columns in one style, the second holds values if it is ruled off or some of it is data. */
  #addListValues(): void {
    const entries = new Map<FormToken | null, { label: FormToken; list: FormToken[] }>();
    const ruled = new Set<FormToken[]>();
    for (const row of this.#rows) {
      for (let i = 1; i < row.length; i++) {
        const [label, value] = [row[i - 1], row[i]];
        const isLast = i + 1 === row.length || isCaption(row[i + 1]);
        if (
          !isLast ||
          !isCaption(label) ||
          this.#values.has(label) ||
          endsWithColon(value.text) ||
          !isShort(value.text)
        )
          continue;
        const over = findNeighbourAbove(this.#tokens, value, ROW_GAP_LINES * getHeight(value));
        const entry = entries.get(over);
        const goesOn =
          over && entry?.label.style === label.style && isAligned(entry.label, label) && isAligned(over, value);
        const list = goesOn ? entry.list : [];
        list.push(value);
        entries.set(value, { label, list });
        if (
          goesOn &&
          row.length === 2 &&
          findLeftNeighbour(this.#ruling.vertical, value, value.x0 - label.x1) &&
          this.#isRuledOff(over, value)
        )
          ruled.add(list);
      }
    }
    for (const list of new Set(Array.from(entries.values(), ({ list }) => list))) {
      if (ruled.has(list) || list.some((value) => this.#values.has(value)))
        for (const value of list) this.#values.add(value);
    }
  }
}

function carries(tokens: readonly FormToken[], votesFor: (token: FormToken) => boolean): boolean {
  const voters = tokens.filter(({ text }) => !isEnumerator(text));
  const votes = voters.filter(votesFor).length;
  return votes >= MIN_VOTES && 2 * votes >= voters.length;
}

const getFamily = ({ run }: FormToken): string => run.style.font.name.replace(/(?:PS|MT|Bold|Italic|[-,]).*/, '');

const isAligned = (a: Box, b: Box): boolean =>
  Math.min(Math.abs(a.x0 - b.x0), Math.abs(a.x1 - b.x1), Math.abs(getCentreX(a) - getCentreX(b))) < 1;

/** `Status ...... Open`, but not the rest of a sentence that has a blank in it. */
const endsLeader = (token: FormToken, label: FormToken): boolean =>
  label.leaderEnd !== undefined &&
  !token.leaderEnd &&
  isCaption(label) &&
  isShort(token.text) &&
  /^\p{Lu}/u.test(token.text);

/** Forms repeat the number of a line beside its blank. */
const isLineNumber = (token: FormToken, label: FormToken | null, row: readonly FormToken[]): boolean =>
  isEnumerator(token.text) &&
  label !== null &&
  getFamily(label) === getFamily(token) &&
  (label.leaderEnd !== undefined ||
    row.some((other) => other.x0 <= label.x0 && other.text.split(' ')[0] === token.text));

const isData = ({ text }: FormToken): boolean => looksLikeData(text) && !isEnumerator(text) && isShort(text);

const contrasts = (token: FormToken, label: FormToken): boolean =>
  token.style !== label.style &&
  isCaption(label) &&
  label.run.size <= HEADING_RATIO * token.run.size &&
  isShort(token.text);

/** It follows a colon, or is written on the blank that follows the label. */
function answers(token: FormToken, label: FormToken): boolean {
  if (!hasWords(label.text)) return false;
  if (token.onBlank && !label.onBlank && token.style !== label.style) return true;
  const blank = label.leaderEnd ? Math.min(label.leaderEnd, token.x0) - label.x1 : 0;
  if (blank > EMPTY_BLANK_LINES * getHeight(label) && !token.onBlank) return false;
  return (
    (endsWithColon(label.text) && isShort(label.text)) || (token.onBlank && !label.onBlank && !isEnumerator(token.text))
  );
}

const WRAP_GAP_LINES = 0.45;

/** Whether `lower` is set as the next line of `upper`. */
export const wrapsTo = (upper: Box, lower: Box): boolean =>
  lower.top - upper.bottom <= WRAP_GAP_LINES * getHeight(lower) &&
  Math.abs(upper.x0 - lower.x0) <= getHeight(lower) / 2;
