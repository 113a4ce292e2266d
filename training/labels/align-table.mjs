// Locates the cells of one table: exact occurrences first, grown from a seed, then approximate matches in what remains.
import {
  containsCenter,
  expandBox,
  getCenterX,
  getCenterY,
  getDistance,
  getGapX,
  getGapY,
  rotateBox,
  roundBox,
  uniteBoxes,
} from './geometry.mjs';
import { MAX_WORD_SPACE_EM, normalizeText, TokenIndex } from './occurrences.mjs';

const MAX_SEED_COUNT = 12;
const MIN_ALIGNED_RATIO = 0.7;
const MAX_MARKER_LENGTH = 4;
const MAX_OMISSION_LENGTH = 16;
const ANCHOR_LENGTH = 10;
const MIN_SIMILARITY = 0.6;
/** How far outside the located cells the text of a missing cell is searched for. */
const MAX_SEARCH_DISTANCE_EM = 6;
/** How far text can lie outside the `bbox` that the truth gives. */
const BBOX_TOLERANCE_PT = 8;

const isAbove = (a, b) => a.row + a.rowSpan <= b.row;
const isLeftOf = (a, b) => a.col + a.colSpan <= b.col;
const sharesRow = (a, b) => !isAbove(a, b) && !isAbove(b, a);
const sharesColumn = (a, b) => !isLeftOf(a, b) && !isLeftOf(b, a);
const joinKeys = (items) => items.map((item) => item.key).join('');
const sumLengths = (items) => items.reduce((sum, item) => sum + item.key.length, 0);
const getHeight = (box) => box[3] - box[1];

function violatesOrder(a, boxA, b, boxB) {
  if (isAbove(a, b) && getCenterY(boxB) - getCenterY(boxA) < Math.min(getHeight(boxA), getHeight(boxB)) / 4)
    return true;
  if (!isLeftOf(a, b)) return false;
  // A label can overflow into the blank cells beside it.
  return sharesRow(a, b) ? getCenterX(boxA) >= boxB[0] || boxA[2] >= getCenterX(boxB) : boxA[0] >= getCenterX(boxB);
}

const contradictsGrid = (a, boxA, b, boxB) => violatesOrder(a, boxA, b, boxB) || violatesOrder(b, boxB, a, boxA);
const isRowAligned = (a, boxA, b, boxB) =>
  a.row === b.row && a.rowSpan === b.rowSpan && getGapY(boxA, boxB) < -Math.min(getHeight(boxA), getHeight(boxB)) / 3;
const isColumnAligned = (a, boxA, b, boxB) => a.col === b.col && a.colSpan === b.colSpan && getGapX(boxA, boxB) < 0;

/** Lower for a candidate that is aligned with located cells, is a whole phrase, and is near. */
const computeCost = (candidate) =>
  !candidate.hasRow + !candidate.hasColumn + (candidate.isIsolated ? 0 : 0.6) + Math.min(candidate.distance / 500, 0.9);

/** Assigns occurrences to `cells`, most certain first, starting from `seed`. Returns a Map from cell to match. */
function growAssignment(cells, seed, angle) {
  const matches = new Map();
  const usedTokens = new Set();
  const pending = new Set(
    cells.map((cell) => ({
      cell,
      gridDistance: Infinity,
      candidates: cell.occurrences.map(({ tokens, box, isIsolated }) => {
        const frameBox = rotateBox(box, angle);
        return { tokens, box, isIsolated, frameBox, hasRow: false, hasColumn: false, distance: Infinity };
      }),
    })),
  );
  let entry = pending.values().find(({ cell }) => cell === seed.cell);
  let match = entry.candidates[seed.index];
  while (entry) {
    const [located, { frameBox }] = [entry.cell, match];
    matches.set(located, match);
    pending.delete(entry);
    for (const token of match.tokens) usedTokens.add(token);
    let minPriority = Infinity;
    entry = undefined;
    for (const other of pending) {
      const { cell } = other;
      const gridDistance = Math.abs(cell.row - located.row) + Math.abs(cell.col - located.col);
      other.gridDistance = Math.min(other.gridDistance, gridDistance);
      let [best, minCost, secondCost, keptCount] = [undefined, Infinity, Infinity, 0];
      for (const candidate of other.candidates) {
        if (contradictsGrid(cell, candidate.frameBox, located, frameBox)) continue;
        if (candidate.tokens.some((token) => usedTokens.has(token))) continue;
        other.candidates[keptCount++] = candidate;
        candidate.hasRow ||= isRowAligned(cell, candidate.frameBox, located, frameBox);
        candidate.hasColumn ||= isColumnAligned(cell, candidate.frameBox, located, frameBox);
        candidate.distance = Math.min(candidate.distance, getDistance(candidate.frameBox, frameBox));
        const cost = computeCost(candidate);
        secondCost = Math.min(secondCost, Math.max(cost, minCost));
        if (cost < minCost) [best, minCost] = [candidate, cost];
      }
      other.candidates.length = keptCount;
      const isAmbiguous = secondCost - minCost < 0.5;
      const priority = minCost + (isAmbiguous ? 1.2 : 0) + other.gridDistance / 20;
      if (priority < minPriority) [entry, match, minPriority] = [other, best, priority];
    }
  }
  return matches;
}

const getMatchedTokens = (matches) => new Set(matches.values().flatMap((match) => match.tokens));
const getExtent = (matches) => uniteBoxes([...matches.values()].map((match) => match.box));

function findUnmatchedTokens(matches, tokens, box) {
  const matched = getMatchedTokens(matches);
  return tokens.filter((token) => !matched.has(token) && containsCenter(box, token.box));
}

/** Removes matches that are not near the others, or that are a fragment of a phrase with no alignment to support them. */
function removeOutliers(matches, tokens) {
  const matched = getMatchedTokens(matches);
  const unmatched = tokens.filter((token) => !matched.has(token));
  for (const [cell, match] of matches) {
    if (match.hasRow && match.hasColumn) continue;
    const others = [...matches].filter(([other]) => other !== cell);
    const hasRow = others.some(([other, { frameBox }]) => isRowAligned(cell, match.frameBox, other, frameBox));
    const hasColumn = others.some(([other, { frameBox }]) => isColumnAligned(cell, match.frameBox, other, frameBox));
    if ((hasRow && hasColumn) || others.length === 0) continue;
    const extent = uniteBoxes(others.map(([, { box }]) => box));
    const union = uniteBoxes([extent, match.box]);
    const isAdded = (token) => containsCenter(union, token.box) && !containsCenter(extent, token.box);
    if (!match.isIsolated && unmatched.some(isAdded)) matches.delete(cell);
  }
}

function assignExactMatches(cells, index) {
  const seeds = cells
    .toSorted((a, b) => a.occurrences.length - b.occurrences.length || b.key.length - a.key.length)
    .flatMap((cell) => cell.occurrences.map(({ tokens }, index) => ({ cell, index, angle: tokens[0].angle })))
    .filter(({ angle }) => angle % 90 === 0);
  let best = { matches: new Map(), angle: 0, score: -Infinity };
  for (const seed of seeds.slice(0, MAX_SEED_COUNT)) {
    const matches = growAssignment(cells, seed, seed.angle);
    removeOutliers(matches, index.tokens);
    const unmatchedCount = findUnmatchedTokens(matches, index.tokens, getExtent(matches)).length;
    const score = matches.size - Math.min(unmatchedCount / 10, matches.size / 2);
    if (score > best.score) best = { matches, angle: seed.angle, score };
    if (score === cells.length) break;
  }
  return best;
}

/** The size of the intersection of the character multisets of `a` and `b`. */
function countCommonChars(a, b) {
  const remaining = [...a];
  return [...b].filter((char) => remaining.includes(char) && remaining.splice(remaining.indexOf(char), 1)).length;
}

/** Groups `tokens` into phrases, at gaps that are wider than a word space. */
function buildPhrases(tokens, index) {
  const remaining = new Set(tokens);
  const phrases = [];
  for (const first of remaining) {
    const members = new Set([first]);
    for (const token of members) {
      remaining.delete(token);
      for (const other of index.findAdjacent(token)) if (remaining.has(other)) members.add(other);
    }
    const sorted = [...members].sort((a, b) => a.index - b.index);
    const key = joinKeys(sorted);
    phrases.push({ tokens: sorted, key, box: uniteBoxes(sorted.map((token) => token.box)) });
  }
  return phrases;
}

/** Adds to `matches` the cells whose printed text differs from the truth, from the phrases at their grid position. */
function assignApproximateMatches(cells, matches, index, angle, fontSize) {
  const missing = cells.filter((cell) => !matches.has(cell));
  if (missing.length === 0) return;
  const extent = getExtent(matches);
  const searchBox = expandBox(extent, MAX_SEARCH_DISTANCE_EM * fontSize);
  const phrases = buildPhrases(findUnmatchedTokens(matches, index.tokens, expandBox(extent, 1000)), index);
  const assigned = new Map();
  const located = [...matches];
  for (const phrase of phrases.filter(({ box }) => getDistance(searchBox, box) === 0)) {
    const frameBox = rotateBox(phrase.box, angle);
    const isInside = containsCenter(extent, phrase.box);
    let best = { score: 0 };
    for (const cell of missing) {
      if (located.some(([other, match]) => contradictsGrid(cell, frameBox, other, match.frameBox))) continue;
      const hasRow = located.some(([other, match]) => isRowAligned(cell, frameBox, other, match.frameBox));
      const hasColumn = located.some(([other, match]) => isColumnAligned(cell, frameBox, other, match.frameBox));
      const precision = countCommonChars(cell.key, phrase.key) / phrase.key.length;
      const isSubstring = phrase.key.length > 2 && cell.key.includes(phrase.key.replace(/-$/, ''));
      const isAnchored = hasRow && hasColumn;
      const isSimilar = precision >= MIN_SIMILARITY && (isInside || hasRow || isSubstring);
      const score = isAnchored || isSimilar ? hasRow + hasColumn + precision + isSubstring : 0;
      if (score > best.score) best = { score, cell, isAnchored };
    }
    if (best.cell) assigned.getOrInsert(best.cell, []).push({ ...phrase, isAnchored: best.isAnchored });
  }
  for (const [cell, parts] of assigned) {
    const key = joinKeys(parts);
    const similarity = (2 * countCommonChars(cell.key, key)) / (cell.key.length + key.length);
    // A symbol often has another code point in the font than in the markup.
    const isSymbol = key.length <= 4 && cell.key.length <= 4 && parts.every((part) => part.isAnchored);
    if (similarity < MIN_SIMILARITY && !isSymbol) continue;
    const box = uniteBoxes(parts.map((part) => part.box));
    const frameBox = rotateBox(box, angle);
    if ([...matches].some(([other, match]) => contradictsGrid(cell, frameBox, other, match.frameBox))) continue;
    matches.set(cell, { tokens: parts.flatMap((part) => part.tokens), box, frameBox });
  }
}

/** Extends each match over unmatched tokens beside it, such as a footnote marker or a symbol that the truth omits. */
function attachAdjacentTokens(cells, matches, tokens, angle) {
  const unmatched = new Set(tokens).difference(getMatchedTokens(matches));
  const missing = cells.filter((cell) => !matches.has(cell));
  for (const [cell, match] of matches) {
    const maxGap = MAX_WORD_SPACE_EM * Math.max(...match.tokens.map((token) => token.size));
    const maxLength = missing.some((other) => sharesRow(cell, other)) ? MAX_MARKER_LENGTH : MAX_OMISSION_LENGTH;
    const added = new Set();
    let { frameBox } = match;
    const isAdjacent = (token) => {
      const box = rotateBox(token.box, angle);
      return getGapX(frameBox, box) < maxGap && getGapY(match.frameBox, box) < -getHeight(box) / 3 && !added.has(token);
    };
    while (sumLengths([...added]) <= maxLength) {
      const token = unmatched.values().find(isAdjacent);
      if (!token) break;
      added.add(token);
      frameBox = uniteBoxes([frameBox, rotateBox(token.box, angle)]);
    }
    if (sumLengths([...added]) > maxLength) continue;
    match.tokens = [...match.tokens, ...added];
    match.box = uniteBoxes(match.tokens.map((token) => token.box));
    for (const token of added) unmatched.delete(token);
  }
}

/** The box of all the table's text, or null if a missing cell may lie outside it. */
function computeTableBox(cells, matches, index, angle, fontSize) {
  let box = getExtent(matches);
  const matched = getMatchedTokens(matches);
  const located = [...matches.keys()];
  const missing = cells.filter((cell) => !matches.has(cell));
  for (const cell of missing) {
    const isEnclosed =
      located.some((other) => other.row <= cell.row) &&
      located.some((other) => other.row >= cell.row) &&
      located.some((other) => other.col <= cell.col) &&
      located.some((other) => other.col >= cell.col);
    const occurrence = cell.occurrences.find(
      (other) => other.isIsolated && !matched.has(other.tokens[0]) && getDistance(box, other.box) < 2 * fontSize,
    );
    if (occurrence) box = uniteBoxes([box, occurrence.box]);
    else if (!isEnclosed) return null;
  }
  if (missing.length === 0) return box;
  const phrases = buildPhrases(findUnmatchedTokens(matches, index.tokens, expandBox(box, 1000)), index);
  const tableBox = rotateBox(box, angle);
  const inside = phrases.filter((phrase) => {
    const frameBox = rotateBox(phrase.box, angle);
    return getGapX(tableBox, frameBox) < 0 && getCenterY(frameBox) > tableBox[1] && getCenterY(frameBox) < tableBox[3];
  });
  return uniteBoxes([box, ...inside.map((phrase) => phrase.box)]);
}

/** Removes each match whose box holds the center of a token that is not its own. */
function removeOverlaps(matches, tokens) {
  for (const [cell, match] of matches) {
    if (cell.box || match.tokens.length === 1) continue;
    const isForeign = (token) => containsCenter(match.box, token.box) && !match.tokens.includes(token);
    if (tokens.some(isForeign)) matches.delete(cell);
  }
}

/** The one occurrence of a cell whose `box` the truth gives. */
function buildGivenOccurrences({ box }, index) {
  const tokens = index.tokens.filter((token) => containsCenter(box, token.box));
  return tokens.length ? [{ tokens, box, isIsolated: true }] : [];
}

/** Adds the search `key`. Reads a remnant of `\multirow{3}{*}{text}`, "3*text", as a row span over blank cells. */
function parseCell(cell, cells, tokens) {
  const key = normalizeText(cell.text);
  const [, rowCount, text] = cell.text.match(/^([2-9])(?:\[\d+\])?\*([^*]*\p{L}.*)$/u) ?? [];
  const spanned = rowCount && { ...cell, rowSpan: Number(rowCount) };
  const isCovered = (other) => other !== cell && other.text && sharesRow(spanned, other) && sharesColumn(cell, other);
  if (!spanned || cell.box || cells.some(isCovered) || joinKeys(tokens).includes(key)) return { ...cell, key };
  return { ...spanned, key: normalizeText(text) };
}

/** The tokens, in drawing order, from the start of `key` to its end: for truth that holds a whole table in one cell. */
function findTokenRange(key, tokens) {
  const text = joinKeys(tokens);
  const start = text.indexOf(key.slice(0, ANCHOR_LENGTH));
  const suffix = key.slice(-ANCHOR_LENGTH);
  const end = text.indexOf(suffix, start + (key.length - suffix.length) / 2) + suffix.length;
  if (start < 0 || Math.abs(end - start - key.length) > key.length / 4) return [];
  let offset = 0;
  return tokens.filter((token) => {
    offset += token.key.length;
    return offset > start && offset <= end;
  });
}

function buildLabel(table, box, entries) {
  const firstRow = Math.min(...table.cells.map((cell) => cell.row));
  const firstColumn = Math.min(...table.cells.map((cell) => cell.col));
  const cells = entries
    .map(([cell, box]) => [cell.row - firstRow, cell.col - firstColumn, cell.rowSpan, cell.colSpan, ...roundBox(box)])
    .sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const headerRows = table.headerRows == null ? null : Math.max(0, table.headerRows - Math.max(0, firstRow));
  return { box: roundBox(box), headerRows, structure: true, cells };
}

/**
 * Aligns `table`, an entry of a truth file, with `tokens`. Returns its `label`, which is null if the table cannot be
 * located, the `tokens` that it uses, its `cellCount` without blank cells, and the cells that are `missing`.
 * `isIgnored` is true for a table of one cell on one line.
 */
export function alignTable(table, tokens) {
  const cells = table.cells.filter((cell) => cell.text.trim()).map((cell) => parseCell(cell, table.cells, tokens));
  const failure = { label: null, tokens: new Set(), cellCount: cells.length, missing: cells };
  if (cells.length === 0) return failure;
  if (cells.every((cell) => cell.box)) {
    const entries = cells.map((cell) => [cell, cell.box]);
    const label = buildLabel({ ...table, cells }, uniteBoxes(cells.map((cell) => cell.box)), entries);
    const used = tokens.filter((token) => containsCenter(label.box, token.box));
    return { ...failure, label, tokens: new Set(used), missing: [] };
  }
  if (cells.length === 1) {
    const used = findTokenRange(cells[0].key, tokens);
    if (used.length === 0) return failure;
    const box = roundBox(uniteBoxes(used.map((token) => token.box)));
    const isIgnored = getHeight(box) < 2 * used[0].size;
    const label = { box, headerRows: null, structure: false, cells: [] };
    return { ...failure, label, isIgnored, tokens: new Set(used) };
  }

  const bounds = table.bbox && expandBox(table.bbox, BBOX_TOLERANCE_PT);
  const index = new TokenIndex(bounds ? tokens.filter((token) => containsCenter(bounds, token.box)) : tokens);
  for (const cell of cells)
    cell.occurrences = cell.box ? buildGivenOccurrences(cell, index) : index.findOccurrences(cell.key);
  const { matches, angle } = assignExactMatches(cells, index);
  if (matches.size === 0) return failure;
  const fontSize = Math.max(...matches.values().map((match) => match.tokens[0].size));
  assignApproximateMatches(cells, matches, index, angle, fontSize);
  attachAdjacentTokens(cells, matches, tokens, angle);
  const box = computeTableBox(cells, matches, index, angle, fontSize);
  const used = getMatchedTokens(matches);
  removeOverlaps(matches, index.tokens);
  if (!box || matches.size < MIN_ALIGNED_RATIO * cells.length) return failure;

  const missing = cells.filter((cell) => !matches.has(cell));
  // More text in the box than the missing cells explain means that a match is wrong, or the truth is incomplete.
  const unmatched = findUnmatchedTokens(matches, index.tokens, box).filter(({ key }) => /[\p{L}\p{N}]/u.test(key));
  const excessLength = sumLengths(unmatched) - 1.5 * sumLengths(missing);
  if (excessLength > 10 + sumLengths(cells) / 10) return failure;
  const entries = [...matches].map(([cell, match]) => [cell, cell.box ?? match.box]);
  return { ...failure, label: buildLabel({ ...table, cells }, box, entries), tokens: used, missing };
}
