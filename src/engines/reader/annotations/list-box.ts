// Where a list box shows its selected options.
import { type Box, getHeight } from '../../../model/box.ts';
import type { PageBuilder } from '../../../model/page-builder.ts';

export interface ListRow {
  text: string;
  /** The distance of its baseline from the top of the box, as a ratio of the box's height. */
  depthRatio: number;
  /** The appearance shows `text` on this row. Otherwise the option is scrolled out of view, and the row is a free one. */
  isShown: boolean;
}

const removeSpaces = (text: string): string => text.replace(/\s/g, '');

/**
 * A row for each of `labels`, among those of the appearance whose glyphs start at `firstGlyph`. `box` is on the page.
 * Null if the appearance shows none of them, or has too few rows.
 */
export function findListRows(builder: PageBuilder, firstGlyph: number, box: Box, labels: string[]): ListRow[] | null {
  const runs = builder.runs.slice(builder.runs.findLastIndex(({ first }) => first < firstGlyph) + 1);
  const textByDepth = new Map<number, string>();
  for (const [index, { first, frame, baseline }] of runs.entries()) {
    const bounds = frame.fromPage(box);
    const depthRatio = Math.round((100 * (baseline - bounds.top)) / getHeight(bounds)) / 100;
    const codes = builder.code.subarray(first, runs[index + 1]?.first ?? builder.count);
    const text = Array.from(codes, (code) => String.fromCodePoint(code)).join('');
    if (depthRatio > 0 && depthRatio <= 1) textByDepth.set(depthRatio, (textByDepth.get(depthRatio) ?? '') + text);
  }
  const depthByText = new Map(Array.from(textByDepth, ([depthRatio, text]) => [removeSpaces(text), depthRatio]));
  const depths = labels.map((label) => depthByText.get(removeSpaces(label)));
  if (labels.length > textByDepth.size || depths.every((depth) => depth === undefined)) return null;
  const freeDepths = [...textByDepth.keys()].filter((depth) => !depths.includes(depth));
  return labels.map((text, index) => ({
    text,
    depthRatio: depths[index] ?? (freeDepths.pop() as number),
    isShown: depths[index] !== undefined,
  }));
}
