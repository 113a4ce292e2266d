import type { Box, Char, HiddenReason } from '../../../index.ts';
import { extend } from '../../../model/box.ts';

export interface HiddenText extends Box {
  reason: HiddenReason;
  text: string;
}

/** A narrower gap is kerning. */
const MIN_SPACE_EM = 0.15;
/** Scripts are closer than this to their baseline. */
const MAX_SAME_LINE_EM = 0.6;
/** The next line of a paragraph is closer than this. */
const MAX_LEADING_EM = 2;

/** The hidden text among `chars`, a paragraph at a time. An overprint is left out, since its text is in the output. */
export function listHiddenText(chars: readonly Char[]): HiddenText[] {
  const texts: HiddenText[] = [];
  let previous: Char | undefined;
  for (const char of chars) {
    const { hidden: reason, x0, top, x1, bottom } = char;
    if (reason === 'overprint' || char.generated) continue;
    const separator = reason && previous?.hidden === reason ? findSeparator(previous, char) : null;
    previous = char;
    if (!reason) continue;
    if (separator === null) texts.push({ reason, text: '', x0, top, x1, bottom });
    const last = texts[texts.length - 1];
    last.text += (separator ?? '') + char.text;
    extend(last, char);
  }
  return texts
    .map((hidden) => ({ ...hidden, text: hidden.text.replace(/ {2,}/g, ' ').trim() }))
    .filter(({ text }) => text !== '');
}

/** What stands between two chars that were drawn one after the other; null if `next` starts another paragraph. */
function findSeparator(previous: Char, next: Char): string | null {
  const radians = (previous.angle * Math.PI) / 180;
  const [dx, dy] = [next.origin.x - previous.origin.x, next.origin.y - previous.origin.y];
  const gapEm = (dx * Math.cos(radians) + dy * Math.sin(radians) - previous.advance) / previous.size;
  const dropEm = (dy * Math.cos(radians) - dx * Math.sin(radians)) / previous.size;
  if (Math.abs(dropEm) <= MAX_SAME_LINE_EM) return gapEm > MIN_SPACE_EM || gapEm < -MAX_LEADING_EM ? ' ' : '';
  return dropEm > 0 && dropEm <= MAX_LEADING_EM ? '\n' : null;
}
