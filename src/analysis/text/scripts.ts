import { isDigit } from '../../model/characters.ts';
import { type Glyphs, getBaselineAt, type Run } from '../../model/page.ts';
import type { Span } from '../../model/text.ts';
import { LARGER_TYPE_RATIO, NO_GLYPH } from './text-layer.ts';

const RAISED_EM = 0.18;
const LOWERED_EM = 0.08;
const PLAIN_DIGITS = '0123456789+-−–';
const RAISED_DIGITS = '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻.';
const POINT = '.';
const PERIOD = 0x2e;
const MAX_PRICE_LENGTH = 8;
/** After a larger amount, a raised number is more likely the mark of a footnote. */
const PRICE_BEFORE = /[$€£] ?\d{1,3}$/;
const PRICE_AFTER = /^ ?[$€£]/;

/** How a run, where it is drawn at `x`, stands to the main type of its line. */
export function getScript(run: Run, x: number, line: { size: number; baseline: number }): Span['script'] {
  if (run.size * LARGER_TYPE_RATIO >= line.size) return null;
  const rise = line.baseline - getBaselineAt(run, x);
  if (rise > RAISED_EM * line.size) return 'super';
  return rise < -LOWERED_EM * line.size ? 'sub' : null;
}

/**
 * A raised digit that touches a number would change its value in plain text: 10² would read 102.
 * Such digits become Unicode superscripts, in `characters` and in `glyphs.code`. The raised cents of a price get a
 * decimal point instead. Returns the new end of `phrase`.
 */
export function convertRaisedDigits(
  glyphs: Glyphs,
  runs: readonly Run[],
  characters: Uint16Array,
  glyphAt: Int32Array,
  phrase: { from: number; to: number; size: number; baseline: number },
): number {
  let end = phrase.to;
  const isRaised = (offset: number, members: string): boolean => {
    const glyph = glyphAt[offset];
    if (glyph === NO_GLYPH || getScript(runs[glyphs.run[glyph]], glyphs.start[glyph], phrase) !== 'super') return false;
    return members.includes(String.fromCharCode(characters[offset]));
  };
  for (let from = phrase.from; from < end; from++) {
    if (!isRaised(from, PLAIN_DIGITS)) continue;
    let to = from + 1;
    while (to < end && isRaised(to, PLAIN_DIGITS + POINT)) to++;
    if (characters[to - 1] === PERIOD) to--;
    const followsNumber = from > phrase.from && isDigit(characters[from - 1]);
    if (followsNumber && isCents(characters, phrase.from, from, to, end)) {
      characters.copyWithin(from + 1, from, end);
      glyphAt.copyWithin(from + 1, from, end++);
      characters[from] = PERIOD;
    } else if (followsNumber || (to < end && isDigit(characters[to]))) {
      for (let offset = from; offset < to; offset++) {
        const index = (PLAIN_DIGITS + POINT).indexOf(String.fromCharCode(characters[offset]));
        characters[offset] = RAISED_DIGITS.charCodeAt(index);
        glyphs.code[glyphAt[offset]] = characters[offset];
      }
    }
    from = to;
  }
  return end;
}

/**
 * True if the raised characters from `from` to `to` are two digits, after a whole number that has a currency sign.
 * `start` and `end` bound the phrase.
 */
function isCents(characters: Uint16Array, start: number, from: number, to: number, end: number): boolean {
  if (to - from !== 2 || !isDigit(characters[from]) || !isDigit(characters[from + 1])) return false;
  const before = String.fromCharCode(...characters.subarray(Math.max(start, from - MAX_PRICE_LENGTH), from));
  const after = String.fromCharCode(...characters.subarray(to, Math.min(end, to + 2)));
  return PRICE_BEFORE.test(before) || (PRICE_AFTER.test(after) && !/[.,]\d+$/.test(before));
}
