import { PdfDict, PdfStream, PdfString, type PdfValue } from '../../engines/reader/syntax/objects.ts';
import type { PlainValue } from '../../model/annotation.ts';

/** These lead to pages, fields, other annotations or drawings, and from there to the whole file. */
const POINTERS = new Set(['P', 'Pg', 'Parent', 'Kids', 'Popup', 'IRT', 'AP', 'DR', 'Fields', 'Data', 'SD']);
/** Shared objects can make a small file unfold without end, so one dictionary gives no more values than this. */
const MAX_VALUES = 20_000;
const MAX_DEPTH = 8;

/** A dictionary as JSON, without its streams and without what it only points to. */
export function toPlainEntries(dict: PdfDict): Record<string, PlainValue> {
  let left = MAX_VALUES;
  const getEntries = (owner: PdfDict, depth: number) =>
    Object.fromEntries(
      owner.keys().flatMap((key) => {
        const value = POINTERS.has(key) || left <= 0 ? null : plain(owner.get(key), depth);
        return value === null ? [] : [[key, value] as const];
      }),
    );
  function plain(value: PdfValue, depth: number): PlainValue {
    if (left-- <= 0 || depth > MAX_DEPTH || value instanceof PdfStream) return null;
    if (value instanceof PdfString) return value.text;
    if (Array.isArray(value)) return value.slice(0, left).map((item) => plain(dict.store.resolve(item), depth + 1));
    if (!(value instanceof PdfDict)) return value;
    return value.name('Type') === 'Page' || value.has('Rect') ? null : getEntries(value, depth + 1);
  }
  return getEntries(dict, 0);
}
