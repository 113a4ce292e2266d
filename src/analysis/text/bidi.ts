import type { Bidi } from 'bidi-js';
import { hasMetRightToLeft } from '../../model/characters.ts';

const RIGHT_TO_LEFT = /[\u0590-\u05ff\u0600-\u065f\u066e-\u06ef\u06fa-\u08ff]/g;
const LEFT_TO_RIGHT = /[A-Za-z\u00c0-\u058f]/g;
const LATIN_AT_BOTH_ENDS = /^\P{L}*[A-Za-z\u00c0-\u058f].*[A-Za-z\u00c0-\u058f]\P{L}*$/u;
/** Right-to-left prose quotes Latin names far more than the reverse, and its words have fewer letters. */
const RIGHT_TO_LEFT_WEIGHT = 2;

let bidi: Bidi | undefined;

export const needsBidi = (): boolean => !bidi && hasMetRightToLeft();

/** Analysis is synchronous, so this is awaited while a page that needs it loads. */
export async function loadBidi(): Promise<void> {
  // The package's types describe its CommonJS build; the default export of its ES module is the factory.
  const createBidi = (await import('bidi-js')).default as unknown as () => Bidi;
  bidi ??= createBidi();
}

export interface LogicalText {
  text: string;
  /** For each character of `text`, its offset in the drawn string. */
  offsets: number[];
}

/** A line, given left to right as drawn, in the order it is read. Null when that is the same order. */
export function toLogicalOrder(drawn: string): LogicalText | null {
  const rightToLeft = drawn.match(RIGHT_TO_LEFT)?.length ?? 0;
  if (rightToLeft === 0) return null;
  const leftToRight = drawn.match(LEFT_TO_RIGHT)?.length ?? 0;
  const isQuotation = leftToRight >= rightToLeft && LATIN_AT_BOTH_ENDS.test(drawn);
  const readsLeftwards = !isQuotation && rightToLeft * RIGHT_TO_LEFT_WEIGHT >= leftToRight;
  if (!bidi) throw new Error('loadBidi must be awaited before right-to-left text is read');
  // Reordering is its own inverse for the two levels that ordinary text has.
  const embedding = bidi.getEmbeddingLevels(drawn, readsLeftwards ? 'rtl' : 'ltr');
  const offsets = bidi.getReorderedIndices(drawn, embedding);
  const text = offsets.map((offset) => drawn[offset]).join('');
  if (!hasOutwardBrackets(text)) return { text, offsets };
  const mirrored = bidi.getMirroredCharactersMap(drawn, embedding.levels);
  return { text: offsets.map((offset) => mirrored.get(offset) ?? drawn[offset]).join(''), offsets };
}

/** Some producers name a mirrored bracket by its meaning and others by its shape; spacing tells which. */
function hasOutwardBrackets(text: string): boolean {
  const inwards = text.match(/(?:^|\s)[([{«]\S|\S[)\]}»](?:$|[\s.,،])/g)?.length ?? 0;
  const outwards = text.match(/(?:^|\s)[)\]}»]\S|\S[([{«](?:$|[\s.,،])/g)?.length ?? 0;
  return outwards > inwards;
}
