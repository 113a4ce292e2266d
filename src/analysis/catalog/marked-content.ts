import { type Box, computeEnclosingBox, roundBox } from '../../model/box.ts';
import type { Mark } from '../../model/page.ts';
import type { MarkedContent } from '../../model/structure.ts';
import type { PageContent } from '../text/page-content.ts';
import { findMarkedRanges, getPart, joinParts, type TextPart } from './page-text.ts';

export interface Drawn {
  parts: TextPart[];
  boxes: Box[];
  images: number[];
  pathCount: number;
}

/** What the page draws, filed under each of the keys that `getKeys` gives for its mark. */
export function findDrawnContent<Key>(content: PageContent, getKeys: (mark: Mark) => Key[]): Map<Key, Drawn> {
  const drawn = new Map<Key, Drawn>();
  const file = (mark: Mark | null, box: Box): Drawn[] =>
    (mark ? getKeys(mark) : []).map((key) => {
      const entry = drawn.get(key) ?? { parts: [], boxes: [], images: [], pathCount: 0 };
      drawn.set(key, entry);
      entry.boxes.push(box);
      return entry;
    });
  for (const { mark, range } of findMarkedRanges(content)) {
    for (const { parts } of file(mark, range.layer.frame.toPage(range))) parts.push(getPart(range));
  }
  for (const [index, image] of content.model.images.entries()) {
    for (const { images } of file(image.mark, image)) images.push(index);
  }
  for (const path of content.model.paths) for (const entry of file(path.style.mark, path)) entry.pathCount++;
  return drawn;
}

export const findEnclosingBox = (boxes: readonly Box[]): Box | null =>
  boxes.length > 0 ? roundBox(computeEnclosingBox(boxes)) : null;

/** Every marked-content sequence of the page, in drawing order. */
export function readMarkedContent(content: PageContent): MarkedContent[] {
  const drawn = findDrawnContent(content, withEnclosing);
  return content.model.marks.map((mark) => {
    const { parts = [], boxes = [], images = [], pathCount = 0 } = drawn.get(mark) ?? {};
    const { tag, id, artifact, properties } = mark;
    return {
      tag,
      id,
      artifact,
      properties: { ...properties },
      text: joinParts(parts).text,
      box: findEnclosingBox(boxes),
      images,
      pathCount,
    };
  });
}

/** Content with marks that are never closed would otherwise take quadratic time. */
const MAX_ENCLOSING = 32;

function withEnclosing(mark: Mark): Mark[] {
  const marks: Mark[] = [];
  for (let next: Mark | null = mark; next && marks.length < MAX_ENCLOSING; next = next.parent) marks.push(next);
  return marks;
}
