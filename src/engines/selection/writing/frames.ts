import { Frame } from '../../../model/frame.ts';
import type { PageModel } from '../../../model/page.ts';

/** Returns a lookup of the page's frames by angle. Frames compare by identity, so it creates only missing ones. */
export function indexFrames({ runs, width, height }: PageModel): (degrees: number) => Frame {
  const frames = new Map(runs.map(({ frame }) => [frame.angle, frame]));
  return (degrees) => frames.getOrInsertComputed(degrees % 360, (angle) => new Frame(angle, width, height));
}
