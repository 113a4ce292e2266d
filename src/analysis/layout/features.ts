import { getCentreX, getHeight, getWidth, measureOverlapX, measureOverlapY, roundPoints } from '../../model/box.ts';
import type { Block, BlockFeatures } from '../../model/result.ts';
import type { Span } from '../../model/text.ts';
import { endsSentence } from '../text/continuation.ts';
import { startsWithCaptionLabel } from '../text/labels.ts';
import { countMatches } from '../text/predicates.ts';
import { getBlockSize } from './block-styles.ts';
import { findMarker } from './markers.ts';

export interface BlockOptions {
  /** Adds `features` to each block: the measures behind its kind. */
  features?: boolean;
}

const ALIGNED_PT = 2;
const FULL_LINE_RATIO = 0.9;
const isDataPoint = (word: string): boolean => /^[^\p{L}]*\p{N}[^\p{L}]*$/u.test(word);
const isLetterWord = (word: string): boolean => /^\P{L}*\p{L}[\p{L}\p{M}'’-]*[^\p{L}\p{N}]*$/u.test(word);
const countSentences = (text: string): number => countMatches(/[.!?؟।]["'”’)]*(?= \P{Ll}|$)|[。！？]/gu, text);
/** Neighbours are counted among this many blocks before and after, which keeps huge pages linear. */
const MAX_NEIGHBOUR_DISTANCE = 200;

export function addFeatures(blocks: readonly Block[], bodySize: number, pageWidth: number): void {
  blocks.forEach((block, index) => {
    const around = blocks.slice(Math.max(0, index - MAX_NEIGHBOUR_DISTANCE), index + MAX_NEIGHBOUR_DISTANCE);
    block.features = computeFeatures(block, around, bodySize, pageWidth);
  });
}

function computeFeatures(block: Block, around: readonly Block[], bodySize: number, pageWidth: number): BlockFeatures {
  const { lines, text } = block;
  const words = lines.flatMap((line) => line.words.map((word) => word.text));
  const spans = lines.flatMap((line) => line.spans);
  const getLength = (some: Span[]) => some.reduce((sum, span) => sum + span.text.length, 0);
  const computeRatio = (part: number, whole: number) => (whole > 0 ? roundPoints(part / whole) : 0);
  const styled = (style: 'bold' | 'italic' | 'monospace') =>
    computeRatio(getLength(spans.filter((span) => span[style])), getLength(spans));
  const size = lines.length > 0 ? getBlockSize(block) : 0;
  const stacked = around.filter((other) => other !== block && measureOverlapX(other, block) > 0);
  const beside = around.filter((other) => other !== block && measureOverlapY(other, block) > 0);
  const above = stacked.filter((other) => other.top < block.top).length;
  const left = beside.filter((other) => other.x0 < block.x0).length;
  return {
    alignment: findAlignment(block, pageWidth),
    width: roundPoints(getWidth(block)),
    height: roundPoints(getHeight(block)),
    size,
    sizeRatio: computeRatio(size, bodySize),
    boldRatio: styled('bold'),
    italicRatio: styled('italic'),
    monospaceRatio: styled('monospace'),
    capitalsRatio: computeRatio(countMatches(/\p{Lu}/gu, text), countMatches(/\p{L}/gu, text)),
    lines: lines.length,
    words: words.length,
    letterWords: words.filter(isLetterWord).length,
    dataPoints: words.filter(isDataPoint).length,
    sentences: countSentences(text),
    endsSentence: endsSentence(text),
    uniformLineWidth: lines.slice(1, -1).every((line) => getWidth(line) > FULL_LINE_RATIO * getWidth(block)),
    startsWithMarker: findMarker(text, false) !== null,
    startsWithLabel: startsWithCaptionLabel(text),
    neighbours: { above, below: stacked.length - above, left, right: beside.length - left },
  };
}

/** Of the lines within the block; a single line can only be centred on the page. */
function findAlignment(block: Block, pageWidth: number): BlockFeatures['alignment'] {
  const { lines } = block;
  const near = (a: number, b: number) => Math.abs(a - b) <= ALIGNED_PT;
  if (lines.length < 2) return near(getCentreX(block), pageWidth / 2) ? 'center' : 'left';
  const flushLeft = lines.slice(1).every((line) => near(line.x0, lines[1].x0));
  const flushRight = lines.slice(0, -1).every((line) => near(line.x1, block.x1));
  if (flushLeft && flushRight && lines.length > 2) return 'justified';
  if (lines.every((line) => near(line.x0, block.x0))) return 'left';
  if (lines.every((line) => near(getCentreX(line), getCentreX(block)))) return 'center';
  return lines.every((line) => near(line.x1, block.x1)) ? 'right' : 'left';
}
