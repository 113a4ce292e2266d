import { SPACE } from '../../../model/characters.ts';
import type { Phrase, TextIndex } from '../../text/text-index.ts';
import type { FoundTable } from '../found-table.ts';

/** What is left of a layer's phrases when `tables` have taken their text. A strategy's border may cut a phrase. */
export function subtractTables({ layer, phrases }: TextIndex, tables: readonly FoundTable[]): Phrase[] {
  // Text tolerances give the tables a layer of their own, so characters are matched by glyph.
  const isTaken = new Uint8Array(layer.model.glyphs.count);
  for (const { body } of tables) {
    for (const range of body)
      for (let offset = range.from; offset < range.to; offset++) isTaken[range.layer.glyphAt[offset]] = 1;
  }
  const remaining: Phrase[] = [];
  for (const phrase of phrases) {
    let from = -1;
    let to = -1;
    for (let offset = phrase.range.from; offset <= phrase.range.to; offset++) {
      const isInside = offset < phrase.range.to;
      if (isInside && layer.characters.charCodeAt(offset) === SPACE) continue;
      if (isInside && !isTaken[layer.glyphAt[offset]]) {
        if (from < 0) from = offset;
        to = offset + 1;
      } else if (from >= 0) {
        remaining.push(phrase.slice(from, to));
        from = -1;
      }
    }
  }
  return remaining;
}
