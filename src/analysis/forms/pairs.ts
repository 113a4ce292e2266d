import {
  type Box,
  computeEnclosingBox,
  containsCentre,
  getCentreX,
  getCentreY,
  getHeight,
  roundBox,
} from '../../model/box.ts';
import type { Labels, Pair } from '../../model/form.ts';
import { checkOptions } from '../../model/option-checks.ts';
import { PAIR_OPTIONS } from '../../model/options/forms.ts';
import type { Run } from '../../model/page.ts';
import type { PlacedText } from '../../model/text.ts';
import type { Catalog } from '../catalog/index.ts';
import { BoxIndex } from '../graphics/box-index.ts';
import { endsOpen } from '../text/continuation.ts';
import { type CharFilter, runTest } from '../text/narrow.ts';
import type { PageContent } from '../text/page-content.ts';
import { locateCheckboxes } from './checkbox-finder.ts';
import { getInputs } from './checkboxes.ts';
import { createFilledPredicate } from './filled-text.ts';
import { labelSlots, type MatchOptions } from './label-matcher.ts';
import { endsWithColon, looksLikeData } from './label-text.ts';
import { findLeftNeighbour, findNeighbourAbove, findRightNeighbour, groupInRows } from './neighbours.ts';
import { joinSegments } from './segments.ts';
import { preferStamped } from './stamped.ts';
import {
  buildFormTokens,
  type FormToken,
  findRuling,
  narrowToken,
  orientBox,
  orientRuling,
  type Ruling,
} from './tokens.ts';
import { findValues, wrapsTo } from './values.ts';
import { cellText, type MergeOptions, mergeWords } from './word-merger.ts';

export interface PairOptions extends MatchOptions, Pick<MergeOptions, 'xGap' | 'yTolerance'> {
  /** The font of what was filled in. By default, values are told from labels by their position and style. */
  dataFont?: CharFilter['font'];
  /** The font of what was printed. By default, every font that is not data. */
  templateFont?: CharFilter['font'];
  /** Keeps only the values that pass. */
  valueFilter?: RegExp | ((value: string) => boolean);
}

/** On a page with this many fields, whatever is outside them is the printed form. */
const FIELDS_OF_A_FORM = 5;

/** Values and their labels, from top to bottom. A value with no label is left out, unless a font was named. */
export function findPairs(content: PageContent, catalog: Catalog, options: PairOptions = {}): Pair[] {
  checkOptions(options, PAIR_OPTIONS);
  const passes = createValuePredicate(options.valueFilter);
  const { dataFont, templateFont, xGap, yTolerance } = options;
  const namesFont = dataFont !== undefined || templateFont !== undefined;
  const inputs = getInputs(content, catalog);
  const checkboxes = locateCheckboxes(content, catalog);
  const ticks = new Set(checkboxes.flatMap(({ glyphs }) => glyphs));
  const [inData, inTemplate, wasFilled] = [
    runTest({ font: dataFont }),
    runTest({ font: templateFont }),
    createFilledPredicate(inputs),
  ];
  const isValue = (run: Run): boolean => (dataFont === undefined ? wasFilled(run) || !inTemplate(run) : inData(run));
  const filled = narrowToken(content, isValue, ticks);
  const printed = narrowToken(content, (run) => !isValue(run) && inTemplate(run), ticks);
  const infers = !namesFont && inputs.length < FIELDS_OF_A_FORM;

  return content.layers.flatMap(({ frame }) => {
    const drawnRuling = findRuling(content, frame);
    const ruling = orientRuling(drawnRuling);
    const orient = (box: Box): Box => orientBox(frame.fromPage(box), ruling);
    const fields = new BoxIndex(inputs.map(orient));
    const boxes = new BoxIndex(checkboxes.map(orient));
    const known = buildFormTokens(filled, drawnRuling).flatMap(joinSegments);
    const slots = new BoxIndex([...fields.items, ...boxes.items, ...known]);
    const rows = buildFormTokens(printed, drawnRuling, slots).map(joinSegments);
    const inferred = infers ? inferValues(rows, ruling, slots, boxes) : new Set<FormToken>();
    const labels = rows.flat().filter((token) => !inferred.has(token));

    const loose = [...known.filter((token) => !findHolder(token, fields)), ...inferred];
    const values = joinLines(
      xGap === undefined ? loose : mergeWords(loose, { xGap, yTolerance }),
      new BoxIndex(labels),
      ruling,
    );
    const entries = [...getFieldValues(fields, known), ...values.map((value) => ({ slot: value, value }))];
    const found = labelSlots([...entries.map(({ slot }) => slot), ...boxes.items], labels, options, ruling.horizontal);
    const kept = entries.flatMap(({ value }, i) =>
      value && (namesFont || found[i].label) && passes(value.text) ? { ...value, ...found[i] } : [],
    );
    return groupInRows(kept).flatMap((row) => row.map((value) => toPair(value, ruling)));
  });
}

function inferValues(
  rows: FormToken[][],
  ruling: Ruling,
  slots: BoxIndex<Box>,
  checkboxes: BoxIndex<Box>,
): Set<FormToken> {
  const values = findValues(rows, ruling, slots);
  // Text names the checkbox just before it, and the checkboxes of a row that it has to itself.
  for (const token of values) if (findLeftNeighbour(checkboxes, token, getHeight(token))) values.delete(token);
  for (const row of rows)
    if (row.length === 1 && findRightNeighbour(checkboxes, row[0], Infinity)) values.delete(row[0]);
  for (const row of rows)
    for (const [index, token] of row.entries()) if (labelsNextToken(row, index)) values.delete(token);
  return preferStamped(rows.flat(), values);
}

/** True for bold words that lie nearer to the data after them than to the text before, which is then in another block. */
function labelsNextToken(row: readonly FormToken[], index: number): boolean {
  const [before, token, after] = [row[index - 1], row[index], row[index + 1]];
  if (!after || !token.run.style.font.bold || looksLikeData(token.text) || !looksLikeData(after.text)) return false;
  return !before || (!endsWithColon(before.text) && after.x0 - token.x1 < token.x0 - before.x1);
}

function toPair({ text, label, labelBox, rowLabel, columnLabel, ...box }: PlacedText & Labels, ruling: Ruling): Pair {
  const onPage = (framed: Box) => roundBox(ruling.frame.toPage(orientBox(framed, ruling)));
  return { label, value: text, labelBox: labelBox && onPage(labelBox), valueBox: onPage(box), rowLabel, columnLabel };
}

function createValuePredicate(filter: PairOptions['valueFilter']): (value: string) => boolean {
  if (filter instanceof RegExp) return (value) => value.search(filter) >= 0;
  return filter ?? (() => true);
}

const findHolder = (text: Box, boxes: BoxIndex<Box>): Box | undefined =>
  boxes.within(text).find((box) => containsCentre(box, text));

/** Each field with the text that it shows. An empty one still takes its label out of the running. */
function getFieldValues(
  fields: BoxIndex<Box>,
  tokens: readonly FormToken[],
): { slot: Box; value: PlacedText | null }[] {
  const index = new BoxIndex(tokens);
  return fields.items.map((slot) => {
    const held = index.within(slot).filter((token) => findHolder(token, fields) === slot);
    const lines = groupInRows(held).map((row) => cellText(row) ?? row.map(({ text }) => text).join(' '));
    return { slot, value: held.length > 0 ? { ...computeEnclosingBox(held), text: lines.join('\n') } : null };
  });
}

const MAX_ROW_DISTANCE_LINES = 12;

/** Joins the lines of a value such as an address. A line with a label or a figure beside it is a value of its own. */
function joinLines(tokens: readonly FormToken[], labels: BoxIndex<FormToken>, ruling: Ruling): PlacedText[] {
  const index = new BoxIndex(tokens);
  const values = new Map<FormToken, PlacedText>();
  for (const token of groupInRows(tokens).flat()) {
    const over = findNeighbourAbove(index, token, getHeight(token));
    const value = over && values.get(over);
    if (value && continues(over, token)) {
      Object.assign(value, computeEnclosingBox([value, token]), { text: `${value.text}\n${token.text}` });
      values.set(token, value);
    } else values.set(token, { ...computeEnclosingBox([token]), text: token.text });
  }
  return [...new Set(values.values())];

  function continues(upper: FormToken, lower: FormToken): boolean {
    if (
      upper.style !== lower.style ||
      !wrapsTo(upper, lower) ||
      (looksLikeData(upper.text) && looksLikeData(lower.text) && !endsOpen(upper.text))
    )
      return false;
    const x = Math.min(getCentreX(upper), getCentreX(lower));
    if (ruling.horizontal.within({ x0: x, top: getCentreY(upper), x1: x, bottom: getCentreY(lower) }).length > 0)
      return false;
    const label = findLeftNeighbour(labels, lower, Infinity);
    const previous = findLeftNeighbour(index, lower, Infinity);
    if (
      label &&
      !(previous && previous.x0 > label.x0) &&
      lower.x0 - label.x1 < MAX_ROW_DISTANCE_LINES * getHeight(lower)
    )
      return false;
    const isRow = (side: typeof findRightNeighbour) =>
      [upper, lower].every(
        (line) => looksLikeData(side(index, line, Infinity)?.text ?? '') && !side(labels, line, Infinity),
      );
    return !isRow(findLeftNeighbour) && !isRow(findRightNeighbour);
  }
}
