// Values that were flattened into a form, or printed over it: they are drawn after it, in fonts that it does not use.

import { getHeight } from '../../model/box.ts';
import type { Font } from '../../model/page.ts';
import { BoxIndex } from '../graphics/box-index.ts';
import { endsWithColon } from './label-text.ts';
import { findLeftNeighbour } from './neighbours.ts';
import type { FormToken } from './tokens.ts';

const MIN_STAMPED = 5;

const getFont = ({ run }: FormToken): Font => run.style.font;

/** The longest end of the drawing order, up to half of it, that shares no font with the rest. */
function findLastDrawn(tokens: readonly FormToken[]): FormToken[] {
  const drawn = tokens.toSorted((a, b) => a.run.first - b.run.first);
  const lastUse = new Map(drawn.map((token, i) => [getFont(token), i]));
  let lastIndex = 0;
  const start = drawn.findIndex((token, i) => {
    if (i > lastIndex && 2 * i >= drawn.length) return true;
    lastIndex = Math.max(lastIndex, lastUse.get(getFont(token)) ?? i);
    return false;
  });
  return start < 0 ? [] : drawn.slice(start);
}

/** On a stamped form, what was stamped and whatever directly follows a colon. On any other, `inferred`. */
export function preferStamped(tokens: readonly FormToken[], inferred: Set<FormToken>): Set<FormToken> {
  const stamped = new Set(findLastDrawn(tokens));
  if (stamped.size < MIN_STAMPED) return inferred;
  const index = new BoxIndex(tokens);
  // A table or a footer in a font of its own does not stand beside earlier text.
  const answers = [...stamped].filter((token) => {
    const before = findLeftNeighbour(index, token, Infinity);
    return inferred.has(token) && before !== null && !stamped.has(before);
  });
  if (2 * answers.length < stamped.size) return inferred;
  const followsColon = (token: FormToken) =>
    endsWithColon(findLeftNeighbour(index, token, getHeight(token))?.text ?? '');
  return new Set([...stamped, ...[...inferred].filter(followsColon)]);
}
