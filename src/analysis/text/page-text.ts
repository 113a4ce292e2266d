import { buildFixedWidthText } from './fixed-width.ts';
import { getLineText } from './lines.ts';
import type { PageContent } from './page-content.ts';
import { buildProseText, getLineEnds } from './prose-text.ts';
import { getLinesInReadingOrder } from './reading-order.ts';
import { getSharedEm, type TextRange } from './text-layer.ts';

export interface LineOptions {
  /** `content` follows the order in which the file draws its text. */
  order?: 'reading' | 'content';
}

export interface TextOptions extends LineOptions {
  /** Pads with spaces and blank lines, so that the text lies as it does on the page. */
  layout?: boolean;
  /** `false` leaves words that are broken over two lines as they are printed. */
  joinHyphens?: boolean;
}

const SAME_LINE_EM = 0.45;

export function getOrderedLines(content: PageContent, { order }: LineOptions): TextRange[][] {
  return order === 'content' ? getLinesInContentOrder(content) : getLinesInReadingOrder(content);
}

export function getPageText(content: PageContent, options: TextOptions): string {
  if (options.layout) return content.layers.map(buildFixedWidthText).join('\n\n');
  const lines = getOrderedLines(content, options);
  const texts = lines.map(getLineText);
  return options.joinHyphens === false ? texts.join('\n') : buildProseText(texts, getLineEnds(lines, texts));
}

function getLinesInContentOrder({ layers }: PageContent): TextRange[][] {
  const drawnAt = ({ layer, from }: TextRange): number => layer.glyphAt[from];
  const lines: TextRange[][] = [];
  let last: TextRange | undefined;
  for (const phrase of layers.flatMap((layer) => layer.phrases).sort((a, b) => drawnAt(a) - drawnAt(b))) {
    const followsOn =
      last?.layer === phrase.layer &&
      phrase.x0 >= last.x0 &&
      Math.abs(phrase.baseline - last.baseline) <= SAME_LINE_EM * getSharedEm(phrase.size, last.size);
    if (followsOn) lines[lines.length - 1].push(phrase);
    else lines.push([phrase]);
    last = phrase;
  }
  return lines;
}
