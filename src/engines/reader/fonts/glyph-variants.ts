// The variant glyphs of an OpenType math font, which its character map does not list: script forms and larger sizes.
// Reading past the end of a table throws a RangeError.
import { readIntegerAt } from '../syntax/bytes.ts';
import { TrueTypeProgram } from './truetype-program.ts';

type VariantVisitor = (variant: number, base: number) => void;

const [SINGLE_SUBSTITUTION, ALTERNATE_SUBSTITUTION, EXTENSION_SUBSTITUTION] = [1, 3, 7];
/** The offset of `indexToLocFormat` in the table `head`. */
const LOCATION_FORMAT_AT = 50;
/** Bounds the work on tables whose ranges and offsets overlap. */
const MAX_READ_COUNT = 500_000;

/** A position in a table. All positions of one table share a budget of reads. */
class TableCursor {
  readonly #view: DataView;
  readonly #start: number;
  readonly #budget: { readCount: number };

  constructor(view: DataView, start = 0, budget = { readCount: 0 }) {
    this.#view = view;
    this.#start = start;
    this.#budget = budget;
  }

  read(offset: number): number {
    if (++this.#budget.readCount > MAX_READ_COUNT) throw new RangeError('the font table exceeds MAX_READ_COUNT');
    return this.#view.getUint16(this.#start + offset);
  }

  moveBy(distance: number): TableCursor {
    return new TableCursor(this.#view, this.#start + distance, this.#budget);
  }

  /** The subtable that the 16-bit field at `offset` points to. */
  follow(offset: number): TableCursor {
    return this.moveBy(this.read(offset));
  }

  /** The values that follow the count at `offset`, `stride` bytes apart. */
  readList(offset: number, stride = 2): number[] {
    return Array.from({ length: this.read(offset) }, (_, index) => this.read(offset + 2 + stride * index));
  }

  /** The glyphs of a coverage table. */
  readCoverage(): number[] {
    if (this.read(0) === 1) return this.readList(2);
    const glyphs: number[] = [];
    for (const [index, first] of this.readList(2, 6).entries())
      for (let glyph = first; glyph <= this.read(6 + 6 * index); glyph++) glyphs.push(glyph);
    return glyphs;
  }
}

function visitSubstitutions(gsub: TableCursor, visit: VariantVisitor): void {
  const lookups = gsub.follow(8);
  for (const lookup of lookups.readList(0).map((offset) => lookups.moveBy(offset))) {
    for (const offset of lookup.readList(4)) {
      let [type, table] = [lookup.read(0), lookup.moveBy(offset)];
      if (type === EXTENSION_SUBSTITUTION)
        [type, table] = [table.read(2), table.moveBy(table.read(4) * 0x10000 + table.read(6))];
      if (type !== SINGLE_SUBSTITUTION && type !== ALTERNATE_SUBSTITUTION) continue;
      for (const [index, base] of table.follow(2).readCoverage().entries()) {
        const field = 6 + 2 * index;
        if (type === ALTERNATE_SUBSTITUTION)
          for (const variant of table.follow(field).readList(0)) visit(variant, base);
        else visit(table.read(0) === 1 ? (base + table.read(4)) & 0xffff : table.read(field), base);
      }
    }
  }
}

function visitSizeVariants(math: TableCursor, visit: VariantVisitor): void {
  const variants = math.follow(8);
  // The vertical constructions, and then the horizontal ones.
  const bases = [2, 4].flatMap((field) => (variants.read(field) ? variants.follow(field).readCoverage() : []));
  for (const [index, base] of bases.entries())
    for (const variant of variants.follow(10 + 2 * index).readList(2, 4)) visit(variant, base);
}

/** The text of each glyph of the TrueType program `data`: a space if it has no outline, and '' if it is unknown. */
export function createMathGlyphDecoder(data: Uint8Array): (glyph: number) => string {
  const program = new TrueTypeProgram(data);
  const texts = new Map<number, string>();
  const getText = (glyph: number): string => program.getGlyphText(glyph) || (texts.get(glyph) ?? '');
  for (const [tag, visitTable] of [['GSUB', visitSubstitutions] as const, ['MATH', visitSizeVariants] as const]) {
    const bytes = program.table(tag);
    if (!bytes) continue;
    visitTable(new TableCursor(new DataView(bytes.buffer, bytes.byteOffset, bytes.length)), (variant, base) => {
      if (!texts.get(variant)) texts.set(variant, getText(base));
    });
  }
  const [head, locations] = [program.table('head'), program.table('loca')];
  if (!head || !locations) return () => ' ';
  const width = head[LOCATION_FORMAT_AT + 1] ? 4 : 2;
  const getLocation = (glyph: number): number => readIntegerAt(locations, width * glyph, width);
  return (glyph) => (getLocation(glyph + 1) > getLocation(glyph) ? getText(glyph) : ' ');
}
