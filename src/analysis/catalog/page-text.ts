// The text under an area, and the text of marked content.
import { type Box, getCentreY } from '../../model/box.ts';
import { isUnspaced, SPACE } from '../../model/characters.ts';
import type { Mark } from '../../model/page.ts';
import { getLineText } from '../text/lines.ts';
import type { PageContent } from '../text/page-content.ts';
import type { TextRange } from '../text/text-layer.ts';

/** The characters whose centres lie in the areas, area by area. */
export function getTextUnder({ layers }: PageContent, areas: readonly Box[]): string {
  const lines: string[] = [];
  for (const area of areas) {
    for (const { frame, rows } of layers) {
      const { x0, top, x1, bottom } = frame.fromPage(area);
      for (const row of rows) {
        if (row[0].top > bottom + row[0].size || row[0].bottom < top - row[0].size) continue;
        const level = row.filter((phrase) => getCentreY(phrase) >= top && getCentreY(phrase) <= bottom);
        const parts = level.flatMap((phrase) => phrase.splitAt(x0)[1]?.splitAt(x1)[0] ?? []);
        if (parts.length > 0) lines.push(getLineText(parts));
      }
    }
  }
  return lines.join(' ');
}

/** The shown text, cut wherever its marked content changes, in drawing order. Unmarked text is left out. */
export function findMarkedRanges({ layers }: PageContent): { mark: Mark; range: TextRange }[] {
  const found: { mark: Mark; range: TextRange }[] = [];
  for (const { layer, from, to } of layers.flatMap(({ phrases }) => phrases)) {
    for (let start = from, next = from; start < to; start = next) {
      const { mark } = layer.runAt(start).style;
      let end = start + 1;
      for (next = end; next < to; next++) {
        if (layer.characters.charCodeAt(next) === SPACE) continue;
        if (layer.runAt(next).style.mark !== mark) break;
        end = next + 1;
      }
      if (mark) found.push({ mark, range: layer.range(start, end) });
    }
  }
  return found.sort((a, b) => a.range.layer.glyphAt[a.range.from] - b.range.layer.glyphAt[b.range.from]);
}

/** Drawn text, or text that stands in for the ranges that it covers. */
export interface TextPart {
  text: string;
  first: TextRange | undefined;
  last: TextRange | undefined;
}

export const getPart = (range: TextRange): TextPart => ({ text: getLineText([range]), first: range, last: range });

const WITHIN_WORD_EM = 0.3;

/** Parts of one word are joined with no space. */
export function joinParts(parts: readonly TextPart[]): TextPart {
  const joined: TextPart = { text: '', first: undefined, last: undefined };
  let lastCode = SPACE;
  for (const { text, first, last } of parts) {
    if (text === '') continue;
    const abuts =
      first &&
      joined.last?.layer === first.layer &&
      first.from === joined.last.to &&
      Math.abs(first.x0 - joined.last.x1) < WITHIN_WORD_EM * first.size;
    const needsSpace =
      lastCode !== SPACE && text[0] !== ' ' && !abuts && !(isUnspaced(lastCode) && isUnspaced(text.charCodeAt(0)));
    joined.text += needsSpace ? ` ${text}` : text;
    joined.first ??= first;
    joined.last = last;
    lastCode = text.charCodeAt(text.length - 1);
  }
  return joined;
}
