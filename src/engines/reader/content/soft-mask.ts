import { type Box, computeEnclosingBox, extend, intersectBoxes } from '../../../model/box.ts';
import type { Matrix, Run } from '../../../model/page.ts';
import type { PdfStream } from '../syntax/objects.ts';

/** A soft mask. Text in its group is visible wherever something is painted through the mask. */
export class SoftMask {
  /** Null if the group cannot hold text. */
  readonly group: PdfStream | null;
  /** The transform when the mask was set. */
  readonly matrix: Matrix;
  /** The text that drawing `group` added to the page. */
  runs: readonly Run[] = [];
  private paintedBounds: Box | null = null;

  constructor(group: PdfStream | null, matrix: Matrix) {
    const resources = group?.dict.dict('Resources');
    this.group = resources && !resources.has('Font') && !resources.has('XObject') ? null : group;
    this.matrix = matrix;
  }

  /** Records that `bounds` was painted through the mask. Returns true the first time, when `group` must be drawn. */
  addPaint(bounds: Box): boolean {
    if (this.group === null) return false;
    if (this.paintedBounds !== null) {
      extend(this.paintedBounds, bounds);
      return false;
    }
    this.paintedBounds = computeEnclosingBox([bounds]);
    return true;
  }

  /** Call it when nothing more will be painted through the mask. */
  clipRuns(): void {
    for (const run of this.runs) run.clip = intersectBoxes(run.clip, this.paintedBounds ?? run.clip);
  }
}
