import type { Block } from '../../model/result.ts';
import type { Line, Span } from '../../model/text.ts';

const MAX_NUMBER_LENGTH = 4;

export function getMainSpan({ spans }: Line): Span {
  let main = spans[0];
  for (const span of spans) if (span.text.length > main.text.length) main = span;
  return main;
}

export const getBlockSize = (block: Block): number => getMainSpan(getMainLine(block)).size;

/** The first line, unless that is only a drop cap or a chapter's number. */
export const getMainLine = ({ lines }: Block): Line =>
  lines.length > 1 && lines[0].text.length <= MAX_NUMBER_LENGTH ? lines[1] : lines[0];
