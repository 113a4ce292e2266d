// Spares an ordinary page from loading the code for regions.
import type { PageModel } from '../../model/page.ts';

/** An image that is narrower and lower than this is an icon, a logo or a signature. */
export const MIN_PICTURE_LENGTH_PT = 140;
/** About thirty letters. */
const MIN_OUTLINE_VERB_COUNT = 400;

/** False if `model` has no large image, and few filled shapes other than rectangles. */
export function mayHaveTextRegions({ images, paths, verbs }: PageModel): boolean {
  for (let i = 0; i < images.length; i++) {
    const { x0, top, x1, bottom } = images[i];
    if (x1 - x0 >= MIN_PICTURE_LENGTH_PT || bottom - top >= MIN_PICTURE_LENGTH_PT) return true;
  }
  if (verbs.length < MIN_OUTLINE_VERB_COUNT) return false;
  let verbCount = 0;
  for (let i = 0; i < paths.length; i++) {
    const path = paths[i];
    if (!path.rectangle && path.style.fill !== null) verbCount += path.endVerb - path.firstVerb;
  }
  return verbCount >= MIN_OUTLINE_VERB_COUNT;
}
