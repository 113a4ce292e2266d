// Table candidates for a whole page.
import {
  type Box,
  containsCentre,
  getHeight,
  growBox,
  intersectBoxes,
  intersects,
  measureOverlapY,
  roundBox,
} from '../../model/box.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { detectTables } from '../tables/detection/index.ts';
import type { FoundTable } from '../tables/found-table.ts';
import type { Phrase } from '../text/text-index.ts';
import type { LayerIndex, PageIndex } from './page-index.ts';
import type { Candidate, Region } from './selection.ts';

/** Rotated headers end this close above the first upright line's box. */
const MAX_ROTATED_HEADER_GAP_EM = 2;
const MIN_ROTATED_HEADER_COUNT = 2;
/** Larger rotated text across a table is a stamp. */
const MAX_ROTATED_SIZE_RATIO = 1.5;
/** A probability of 12%. */
const MIN_REPORTED_LOG_ODDS = -2;
const MIN_REPORTED_PHRASE_COUNT = 4;
/** A caption of eight lines starts this far from its table. */
const MAX_CAPTION_DISTANCE_EM = 11;
const MAX_LEADING_EM = 1.5;
/** More are dot leaders. */
const MAX_CAPTION_PERIOD_COUNT = 4;

/** Slanted text is in a table only as a header. */
const isSquare = ({ text }: LayerIndex): boolean => text.layer.frame.angle % 90 === 0;

export function findTableCandidates(page: PageIndex): Candidate[] {
  const candidates: Candidate[] = [];
  for (const layer of page.layers) {
    const { text } = layer;
    if (!isSquare(layer) || text.phrases.length === text.rows.length) continue;
    for (const { box, phrases, score, extentMargin } of detectTables(
      text,
      layer.graphics,
      page.content.tags,
      layer.tableCaptions,
    )) {
      if (score > 0 && page.layers.length > 1) addRotatedPhrases(page, layer, box, phrases, true);
      candidates.push({ kind: 'table', layer, box, phrases, score, extentMargin });
    }
  }
  return candidates;
}

/** All the text in `area`, which is on the page, as one table that is read the way most of it runs. */
export function findAreaCandidates(page: PageIndex, area: Box): Candidate[] {
  const countCharacters = ({ phrases }: Candidate): number => phrases.reduce((sum, phrase) => sum + phrase.length, 0);
  const [best] = page.layers
    .filter(isSquare)
    .map((layer) => {
      const box = { ...layer.text.layer.frame.fromPage(intersectBoxes(area, page.content.model.area)) };
      const phrases = layer.text.phrases.filter(({ x0, x1, y }) => containsCentre(box, { x0, x1, top: y, bottom: y }));
      return { kind: 'table' as const, layer, box, phrases, score: Infinity, extentMargin: Infinity };
    })
    .sort((a, b) => countCharacters(b) - countCharacters(a));
  if (!best || best.phrases.length === 0) return [];
  addRotatedPhrases(page, best.layer, best.box, best.phrases, false);
  return [best];
}

/** Adds the other layers' text in `box` to `phrases`. With `takesHeaders`, `box` grows over rotated headers above it. */
function addRotatedPhrases(
  { layers }: PageIndex,
  own: LayerIndex,
  box: Box,
  phrases: Phrase[],
  takesHeaders: boolean,
): void {
  const { frame } = own.text.layer;
  const { size } = phrases[0];
  const headers: { phrase: Phrase; bounds: Box }[] = [];
  for (const layer of layers) {
    if (layer === own) continue;
    const { frame: otherFrame } = layer.text.layer;
    for (const phrase of layer.text.phrases) {
      if (phrase.size > MAX_ROTATED_SIZE_RATIO * size || Math.abs(otherFrame.angle - frame.angle) === 180) continue;
      const bounds = frame.fromPage(otherFrame.toPage(phrase.range));
      const isOver =
        bounds.x0 > box.x0 &&
        bounds.x0 < box.x1 &&
        bounds.bottom > box.top - MAX_ROTATED_HEADER_GAP_EM * size &&
        bounds.bottom < box.bottom;
      if (isSquare(layer) && containsCentre(box, bounds)) phrases.push(phrase);
      else if (isOver && takesHeaders) headers.push({ phrase, bounds });
    }
  }
  if (headers.length < MIN_ROTATED_HEADER_COUNT) return;
  for (const { phrase, bounds } of headers) {
    phrases.push(phrase);
    box.top = Math.min(box.top, bounds.top);
  }
}

/** Reports the table candidates that were nearly accepted, or that lost text to a table with another extent. */
export function diagnoseLostCandidates(
  candidates: readonly Candidate[],
  owners: ReadonlyMap<Phrase, Region>,
): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  for (const { kind, layer, box, phrases, score } of candidates) {
    if (kind !== 'table' || score < MIN_REPORTED_LOG_ODDS) continue;
    const free = phrases.filter((phrase) => !owners.has(phrase));
    if (free.length < MIN_REPORTED_PHRASE_COUNT || free[0].row === free[free.length - 1].row) continue;
    const alternative = free.length < phrases.length ? 'part of the table beside it' : 'a table';
    const message = `The text in this box was read as running text, but may be ${alternative}.`;
    diagnostics.push({ code: 'TABLE_AMBIGUOUS', message, box: roundBox(layer.text.layer.frame.toPage(box)) });
  }
  return diagnostics;
}

/** Reports the captions that have no table near them, as over a table that is a picture. */
export function diagnoseLoneCaptions(page: PageIndex, tables: readonly FoundTable[]): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  for (const { text, tableCaptions } of page.layers) {
    for (const { range, size, above, right, periodCount } of tableCaptions) {
      // A sentence that wraps before "Table 2." has none, and neither has an entry in a list of tables.
      const isInParagraph = above !== null && range.baseline - above.range.baseline < MAX_LEADING_EM * size;
      const box = text.layer.frame.toPage(range);
      const area = growBox(box, MAX_CAPTION_DISTANCE_EM * size);
      const isListed = periodCount > MAX_CAPTION_PERIOD_COUNT || (right !== null && right.right !== null);
      if (isInParagraph || isListed || tables.some(({ table }) => intersects(table, area))) continue;
      const message = 'This caption names a table, but no table was found beside it.';
      diagnostics.push({ code: 'TABLE_AMBIGUOUS', message, box: roundBox(box) });
    }
  }
  return diagnostics;
}

/** Top to bottom; tables that stand side by side, left to right. */
export function sortTables(tables: readonly FoundTable[]): FoundTable[] {
  const groups: FoundTable[][] = [];
  for (const next of tables.toSorted((a, b) => a.table.top - b.table.top)) {
    const group = groups.at(-1);
    if (group && measureOverlapY(group[0].table, next.table) > getHeight(next.table) / 2) group.push(next);
    else groups.push([next]);
  }
  return groups.flatMap((group) => group.sort((a, b) => a.table.x0 - b.table.x0));
}
