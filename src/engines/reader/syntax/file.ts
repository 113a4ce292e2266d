import type { ByteSource } from '../../../model/byte-source.ts';
import { PdfError } from '../../../model/errors.ts';
import type { Budget } from '../../../model/limits.ts';
import type { PageGeometry } from '../../../model/page.ts';
import { createDamageError, indexOfText } from './bytes.ts';
import { readGeometry } from './geometry.ts';
import { Layers } from './layers.ts';
import { ObjectTable } from './object-table.ts';
import { PdfDict, type PdfObject, type PdfValue } from './objects.ts';
import { PageTree, type PdfPage } from './page-tree.ts';
import { latin1 } from './strings.ts';

/** How far into a file the header may be, after a byte order mark or mail headers. */
const HEADER_SEARCH_BYTES = [1024, 64 * 1024];

/** The file from its `%PDF-` on, which is where its offsets count from. Throws NOT_A_PDF. */
export function fromHeader(source: ByteSource): ByteSource {
  for (const size of HEADER_SEARCH_BYTES) {
    const start = indexOfText(source.read(0, size), '%PDF-');
    if (start === 0) return source;
    if (start > 0)
      return {
        length: source.length - start,
        bytes: source.bytes?.subarray(start) ?? null,
        read: (offset, length) => source.read(start + offset, length),
        close: () => source.close(),
      };
  }
  throw new PdfError('NOT_A_PDF', source.length === 0 ? 'the file is empty' : 'the file has no PDF header');
}

/** The objects and pages of one file. Nothing is parsed until it is asked for. */
export class PdfFile {
  readonly objects: ObjectTable;
  readonly budget: Budget;
  /** The version in the header, such as `1.7`. */
  readonly headerVersion: string;
  #catalog: PdfDict | undefined;
  #tree: PageTree | undefined;
  #layers: Layers | undefined;

  /** `source` starts at the header: see `fromHeader`. */
  constructor(source: ByteSource, budget: Budget) {
    this.budget = budget;
    this.headerVersion = /^%PDF-(\d\.\d)/.exec(latin1(source.read(0, 8)))?.[1] ?? '';
    this.objects = new ObjectTable(source, budget);
  }

  /** The newest trailer that names a catalog; empty if there is none. */
  get trailer(): PdfDict {
    return this.objects.trailerWith('Root') ?? new PdfDict(this.objects);
  }

  /** The document information dictionary. */
  get info(): PdfDict | null {
    return this.objects.trailerWith('Info')?.dict('Info') ?? null;
  }

  /** The encryption dictionary. A file that has one cannot be read any further. */
  get encryption(): PdfDict | null {
    return this.objects.trailerWith('Encrypt')?.dict('Encrypt') ?? null;
  }

  /** Empty if a damaged file has lost it. */
  get catalog(): PdfDict {
    this.#catalog ??= this.findCatalog();
    return this.#catalog;
  }

  get layers(): Layers {
    this.#layers ??= new Layers(this.catalog);
    return this.#layers;
  }

  /** Throws DAMAGED if no page can be found. */
  get pageCount(): number {
    return this.tree.count;
  }

  resolve(object: PdfObject | undefined): PdfValue {
    return this.objects.resolve(object);
  }

  /** Null if the page is missing from the file. */
  page(number: number): PdfPage | null {
    return this.tree.page(number);
  }

  /** The number of a page, given its dictionary or a reference to it. */
  getPageNumber(page: PdfObject | undefined): number | null {
    const dict = this.resolve(page);
    return dict instanceof PdfDict ? this.tree.getNumber(dict) : null;
  }

  geometry(number: number): PageGeometry {
    return readGeometry(this.page(number));
  }

  private get tree(): PageTree {
    this.#tree ??= this.findPages();
    return this.#tree;
  }

  private findCatalog(): PdfDict {
    const named = (): PdfDict | null => {
      const root = this.trailer.dict('Root');
      return root?.dict('Pages') ? root : null;
    };
    if (named() === null) this.objects.rebuild('the catalog is not where the file says');
    return named() ?? this.objects.dictsOfType('Catalog').at(-1) ?? new PdfDict(this.objects);
  }

  private findPages(): PageTree {
    const { objects, budget } = this;
    const treeFrom = (root: PdfDict | null): PageTree =>
      new PageTree(root ?? new PdfDict(objects, ['Kids', []]), objects.repair === null ? objects.size : 0, budget);
    let tree = treeFrom(this.catalog.dict('Pages'));
    if (tree.count > 0 && !tree.hasGaps) return tree;
    objects.rebuild('the page tree is broken');
    tree = treeFrom(this.catalog.dict('Pages'));
    if (tree.count === 0) tree = treeFrom(new PdfDict(objects, ['Kids', objects.dictsOfType('Page')]));
    if (tree.count === 0) throw createDamageError('the file has no page that can be read');
    return tree;
  }
}
