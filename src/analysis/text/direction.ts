import { isRightToLeft } from '../../model/characters.ts';
import { getCharacterClass, isLetterClass } from './character-classes.ts';
import type { TextRange } from './text-layer.ts';

/** True if most of the letters in `ranges`, which are of one layer, belong to right-to-left scripts. */
export function readsRightToLeft(ranges: readonly TextRange[]): boolean {
  if (ranges.length === 0 || !ranges[0].layer.hasRightToLeft) return false;
  let balance = 0;
  for (const { layer, from, to } of ranges) {
    for (let offset = from; offset < to; offset++) {
      const code = layer.characters.charCodeAt(offset);
      balance += isRightToLeft(code) ? 1 : isLetterClass(getCharacterClass(code)) ? -1 : 0;
    }
  }
  return balance > 0;
}
