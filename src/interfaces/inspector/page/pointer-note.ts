import { containsPoint, type Point } from '../../../model/box.ts';
import type { Sheet } from '../analysis/analysis.ts';

/** The line in the footer: where the pointer is on the page, and what lies there. */
export function createPointerNote({ x, y }: Point, sheet: Sheet | undefined): string {
  const word = sheet?.words.findLast((box) => containsPoint(box, x, y));
  const hidden = sheet?.hidden.findLast((box) => containsPoint(box, x, y));
  return [
    `x ${x.toFixed(1)}, y ${y.toFixed(1)}`,
    word && `“${word.text}” · ${word.font}, ${word.size} pt`,
    hidden && `hidden (${hidden.reason}): “${hidden.text}”`,
  ]
    .filter(Boolean)
    .join(' · ');
}
