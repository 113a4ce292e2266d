import type { PdfFile } from '../../engines/reader/syntax/file.ts';
import { PdfDict, type PdfObject, PdfString, type PdfValue } from '../../engines/reader/syntax/objects.ts';
import type { Target } from '../../model/annotation.ts';
import { roundPoints } from '../../model/box.ts';
import type { PageGeometry } from '../../model/page.ts';
import { KeyTree } from './key-tree.ts';

/** For each kind of destination, where in its array the left and the top are. */
const COORDINATES = new Map<PdfValue, [left: number, top: number]>([
  ['XYZ', [2, 3]],
  ['FitH', [-1, 2]],
  ['FitBH', [-1, 2]],
  ['FitV', [2, -1]],
  ['FitBV', [2, -1]],
  ['FitR', [2, 5]],
]);

/** Works out where links and bookmarks lead. */
export class Targets {
  readonly #file: PdfFile;
  readonly #named: KeyTree;
  readonly #geometries = new Map<number, PageGeometry>();

  constructor(file: PdfFile) {
    this.#file = file;
    this.#named = new KeyTree(file.catalog.dict('Names')?.dict('Dests'), 'Names', file.budget);
  }

  /** Of a link annotation or an outline item. */
  of(owner: PdfDict): Target {
    const action = owner.dict('A');
    const destination = this.#explicit(owner.get('Dest') ?? (action?.name('S') === 'GoTo' ? action.get('D') : null));
    const page = destination && this.#getPage(destination[0]);
    return { uri: readUri(this.#file, owner), page, top: destination && page ? this.#getTop(destination, page) : null };
  }

  #explicit(destination: PdfValue): PdfObject[] | null {
    let found = destination;
    if (typeof found === 'string' || found instanceof PdfString) {
      const name = typeof found === 'string' ? found : found.binary;
      found = this.#named.get(name) ?? this.#file.catalog.dict('Dests')?.get(name) ?? null;
    }
    if (found instanceof PdfDict) found = found.get('D');
    return Array.isArray(found) ? found : null;
  }

  /** Some writers give an index, as if the page were in another file. */
  #getPage(page: PdfObject): number | null {
    if (typeof page !== 'number') return this.#file.getPageNumber(page);
    return Number.isInteger(page) && page >= 0 && page < this.#file.pageCount ? page + 1 : null;
  }

  #getTop(destination: PdfObject[], page: number): number | null {
    const positions = COORDINATES.get(this.#file.resolve(destination[1]));
    if (!positions) return null;
    const geometry = this.#geometries.get(page) ?? this.#file.geometry(page);
    this.#geometries.set(page, geometry);
    const [, b, , d, , f] = geometry.transform;
    // On a page that is rotated by 90 degrees, it is the destination's left that runs down the display.
    const along = this.#file.resolve(destination[positions[d === 0 ? 0 : 1]]);
    return typeof along === 'number' ? roundPoints((b + d) * along + f) : null;
  }
}

export function readUri(file: PdfFile, owner: PdfDict): string | null {
  const action = owner.dict('A');
  const string = action?.name('S') === 'URI' ? action.string('URI') : null;
  if (!string) return null;
  // A URI should be ASCII. Where it is not, it is usually UTF-8.
  const utf8 = /[^ -~]/.test(string.binary) ? new TextDecoder().decode(string.bytes) : string.binary;
  const uri = (/[\ufffd\0]/.test(utf8) ? string.text : utf8).trim();
  const base = file.catalog.dict('URI')?.text('Base');
  return (base && URL.canParse(uri, base) && !URL.canParse(uri) ? new URL(uri, base).href : uri) || null;
}

export const FILE_KEYS = ['UF', 'F', 'Unix', 'DOS', 'Mac'];

/** The name in a file specification, which is a string or a dictionary. */
export function getFileName(specification: PdfValue): string | null {
  if (specification instanceof PdfString) return specification.text;
  if (!(specification instanceof PdfDict)) return null;
  return FILE_KEYS.map((key) => specification.text(key)).find(Boolean) ?? null;
}
