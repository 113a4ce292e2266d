import { roundPoints } from '../../model/box.ts';
import { SPACE } from '../../model/characters.ts';
import { FONT_OPTIONS } from '../../model/options/page.ts';
import { isShown, type Run } from '../../model/page.ts';
import { getLineText } from '../text/lines.ts';
import type { PageContent } from '../text/page-content.ts';
import { findRuns, groupItems } from './neighbours.ts';

export interface FontOptions {
  /** Points by which the heights in one group may differ. The default is 0.5. */
  heightTolerance?: number;
}

/** The shown text in one font at one size. */
export interface FontUse {
  font: string;
  size: number;
  /** Of its characters' boxes. */
  height: number;
  weight: number;
  bold: boolean;
  italic: boolean;
  monospace: boolean;
  /** Characters, without spaces. */
  count: number;
  /** Its first few words. */
  sample: string;
}

const SAMPLE_LENGTH = 40;

const getRunHeight = ({ size, style }: Run): number => size * (style.font.ascent + style.font.descent);

/** The fonts of a page, the most used first. */
export function getFonts(
  content: PageContent,
  { heightTolerance = FONT_OPTIONS.heightTolerance.default }: FontOptions = {},
): FontUse[] {
  const { runs, glyphs } = content.model;
  const uses = new Map<Run, FontUse>();
  for (const sameFont of groupItems(runs, ({ style }) => `${style.font.weight} ${style.font.name}`)) {
    sameFont.sort((a, b) => getRunHeight(a) - getRunHeight(b));
    for (const group of findRuns(
      sameFont,
      (_, run, [first]) => getRunHeight(run) - getRunHeight(first) <= heightTolerance,
    )) {
      const use = unused(group[group.length >> 1]);
      for (const run of group) {
        uses.set(run, use);
        for (let i = run.first; i < run.end; i++) if (isShown(glyphs.flags[i]) && glyphs.code[i] !== SPACE) use.count++;
      }
    }
  }
  for (const word of content.layers.flatMap((layer) => layer.phrases.flatMap((phrase) => phrase.words))) {
    const use = uses.get(word.run);
    if (use && use.sample.length < SAMPLE_LENGTH) use.sample = `${use.sample} ${getLineText([word])}`.trimStart();
  }
  return [...new Set(uses.values())].filter(({ count }) => count > 0).sort((a, b) => b.count - a.count);
}

function unused(run: Run): FontUse {
  const { name, weight, bold, italic, monospace } = run.style.font;
  const [size, height] = [roundPoints(run.size), roundPoints(getRunHeight(run))];
  return { font: name, size, height, weight, bold, italic, monospace, count: 0, sample: '' };
}
