import { measureOverlapX } from '../../model/box.ts';
import type { TextStyle } from '../../model/page.ts';
import { DECISIVE_LOG_ODDS } from '../scoring/tree-model.ts';
import type { Phrase } from '../text/text-index.ts';
import type { TextLayer, TextRange } from '../text/text-layer.ts';
import type { PageIndex } from './page-index.ts';
import type { Candidate } from './selection.ts';

const MIN_SIZE_RATIO = 2.2;
const MIN_PAGE_HEIGHT_RATIO = 0.025;
const MIN_LENGTH = 3;
const FAINT_ALPHA = 0.6;
const FAINT_CHANNEL = 0xb0;
const WHITE = 0xffffff;

/** `phrases` has a list for each layer of `page`. */
export function findWatermarkCandidates({ layers }: PageIndex, phrases: readonly (readonly Phrase[])[]): Candidate[] {
  const { layer: main, em } = layers[0].text;
  const candidates: Candidate[] = [];
  layers.forEach((layer, index) => {
    for (const phrase of phrases[index]) {
      if (!isWatermark(phrase.range, main, em)) continue;
      candidates.push({
        kind: 'watermark',
        layer,
        box: phrase.range,
        phrases: [phrase],
        score: DECISIVE_LOG_ODDS,
        extentMargin: Infinity,
      });
    }
  });
  return candidates;
}

/** Text that is marked as a watermark, or large type that is slanted, or faint and set across other text. */
function isWatermark(phrase: TextRange, main: TextLayer, em: number): boolean {
  const { style } = phrase.run;
  if (style.mark?.artifact && style.mark.properties.Subtype === 'Watermark') return true;
  if (phrase.size < MIN_SIZE_RATIO * em || phrase.size < MIN_PAGE_HEIGHT_RATIO * main.frame.height) return false;
  if (phrase.layer.frame.angle % 90 !== 0) return phrase.layer !== main;
  if (phrase.length < MIN_LENGTH || !isFaint(style)) return false;
  const box = main.frame.fromPage(phrase.layer.frame.toPage(phrase));
  const liesOnIt = (other: TextRange) =>
    measureOverlapX(other, box) > 0 && other.top > box.top && other.bottom < box.bottom;
  return main.phrases.some((other) => other.size < phrase.size / 2 && liesOnIt(other));
}

/** Solid white is type on a dark ground. */
const isFaint = ({ alpha, color }: TextStyle): boolean =>
  alpha < FAINT_ALPHA || (color !== WHITE && Math.min(color >> 16, (color >> 8) & 0xff, color & 0xff) >= FAINT_CHANNEL);
