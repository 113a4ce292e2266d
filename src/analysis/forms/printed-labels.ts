// The printed labels of fields and checkboxes.

import { type Box, getCentreY, getHeight } from '../../model/box.ts';
import type { OptionLabel } from '../../model/form.ts';
import { Frame } from '../../model/frame.ts';
import { BoxIndex } from '../graphics/box-index.ts';
import type { PageContent } from '../text/page-content.ts';
import { type LocatedCheckbox, MAX_LABEL_DISTANCE_SIDES } from './checkbox-finder.ts';
import { createFilledPredicate } from './filled-text.ts';
import { labelSlots } from './label-matcher.ts';
import { hasWords, isQuestion, withoutColon } from './label-text.ts';
import { findLeftNeighbour, findNeighbourAbove, findRightNeighbour, findRuns, groupInRows } from './neighbours.ts';
import { buildFormTokens, type FormToken, findRuling, narrowToken, orientBox, orientRuling } from './tokens.ts';
import { WrappedLabels } from './wrapped-labels.ts';

const USUAL_BOX_PT = 10;
/** A rule this near to a box is its own side. */
const OWN_SIDE_PT = 2;
const MAX_QUESTION_DISTANCE_LINES = 2;
/** Options of one list are no further apart than this. */
const LIST_GAP_LINES = 3;

/** A label for each of `inputs` and each of `checkboxes`, which are boxes on the page. */
export function findPrintedLabels(
  content: PageContent,
  inputs: readonly Box[],
  checkboxes: readonly LocatedCheckbox[],
) {
  const ticks = new Set(checkboxes.flatMap(({ glyphs }) => glyphs));
  const isFilled = createFilledPredicate(inputs);
  const printed = narrowToken(content, (run) => !isFilled(run), ticks);
  const frame = printed.layers[0]?.frame ?? new Frame(0, content.model.width, content.model.height);
  const drawnRuling = findRuling(content, frame);
  const ruling = orientRuling(drawnRuling);
  const orient = (box: Box): Box => orientBox(frame.fromPage(box), ruling);
  const boxes = checkboxes.map(orient);
  const slots = new BoxIndex([...boxes, ...inputs.map(orient)]);
  const tokens = buildFormTokens(printed, drawnRuling, slots).flat();
  const texts = new BoxIndex(tokens.filter(({ text }) => /[\p{L}\p{N}]/u.test(text)));

  const beside = findTextsBeside(boxes, texts, slots, ruling.vertical);
  const owned = new Set(beside.values());
  const wrapped = new WrappedLabels(texts, slots, ruling.horizontal, owned);
  const matched = labelSlots(slots.items, tokens, {}, ruling.horizontal);
  const questions = findQuestions(
    boxes,
    beside,
    new BoxIndex(tokens.filter((token) => hasWords(token.text) && !owned.has(token))),
    slots,
  );
  const options = boxes.map((box, i): OptionLabel => {
    const text = beside.get(box);
    const question = questions.get(box);
    if (text)
      return {
        label: withoutColon(wrapped.beside(text, box).text),
        group: question ? withoutColon(wrapped.beside(question, question).text) : null,
      };
    const { label, rowLabel, columnLabel } = matched[i];
    const isGrid =
      rowLabel && columnLabel && (findLeftNeighbour(slots, box, Infinity) || findRightNeighbour(slots, box, Infinity));
    return isGrid ? { label: columnLabel, group: rowLabel } : { label, group: null };
  });
  return { options, inputs: matched.slice(boxes.length).map(({ label }) => label) };
}

/** The text next to each box. It follows the box, unless the row reads `Yes ☐ No ☐`. */
function findTextsBeside(
  boxes: readonly Box[],
  texts: BoxIndex<FormToken>,
  slots: BoxIndex<Box>,
  walls: BoxIndex<Box>,
): Map<Box, FormToken> {
  const beside = new Map<Box, FormToken>();
  const next = (side: typeof findRightNeighbour, box: Box): FormToken | null => {
    const text = side(texts, box, MAX_LABEL_DISTANCE_SIDES * Math.max(getHeight(box), USUAL_BOX_PT));
    if (!text) return null;
    const [x0, x1] = side === findRightNeighbour ? [box.x1, text.x0] : [text.x1, box.x0];
    if (side(slots, box, x1 - x0)) return null;
    const isWalled =
      walls.within({ x0: x0 + OWN_SIDE_PT, top: getCentreY(box), x1: x1 - OWN_SIDE_PT, bottom: getCentreY(box) })
        .length > 0;
    return isWalled && (side === findLeftNeighbour || !hasWords(text.text) || findLeftNeighbour(texts, box, Infinity))
      ? null
      : text;
  };
  for (const row of groupInRows(boxes)) {
    const sides = row.map((box) => ({ box, left: next(findLeftNeighbour, box), right: next(findRightNeighbour, box) }));
    // In a grid the text names the row, however near it is to the first box.
    if (row.length > 1 && sides.every(({ left, right }, i) => !right && (i === 0 || !left))) continue;
    for (const chain of findRuns(sides, (a, b) => a.right !== null && a.right === b.left)) {
      const { box, left, right } = chain[chain.length - 1];
      const isNearer =
        left && right && !isQuestion(left.text) && hasWords(left.text) && 2 * (box.x0 - left.x1) < right.x0 - box.x1;
      const leads = chain[0].left !== null && (!right || isNearer);
      for (const side of chain) {
        const text = leads ? side.left : side.right;
        if (text && (text === side.right || hasWords(text.text))) beside.set(side.box, text);
      }
    }
  }
  return beside;
}

/** The text that starts the box's row, or else the line over its list. */
function findQuestions(
  boxes: readonly Box[],
  beside: Map<Box, FormToken>,
  texts: BoxIndex<FormToken>,
  slots: BoxIndex<Box>,
): Map<Box, FormToken> {
  const questions = new Map<Box, FormToken>();
  const index = new BoxIndex(boxes);
  for (const box of groupInRows(boxes).flat()) {
    const line = getHeight(beside.get(box) ?? box);
    const before = findLeftNeighbour(texts, box, Infinity);
    const previous = findLeftNeighbour(index, box, Infinity);
    const higher = findNeighbourAbove(index, box, LIST_GAP_LINES * line);
    const over = findNeighbourAbove(texts, box, MAX_QUESTION_DISTANCE_LINES * line, 2 * line);
    let question: FormToken | null | undefined;
    if (previous && !(before && before.x0 > previous.x0)) question = questions.get(previous);
    else if (
      before &&
      !findLeftNeighbour(slots, box, box.x0 - before.x1) &&
      (!higher || isQuestion(before.text) || findRightNeighbour(index, box, Infinity))
    )
      question = before;
    else if (higher && Math.abs(higher.x0 - box.x0) < line && !(over && over.top > higher.top && isQuestion(over.text)))
      question = questions.get(higher);
    else if (over && !findRightNeighbour(slots, over, MAX_QUESTION_DISTANCE_LINES * line)) question = over;
    if (question) questions.set(box, question);
  }
  return questions;
}
