import type { Mark } from '../../model/page.ts';
import type { PageBuilder } from '../../model/page-builder.ts';
import { decodeTextString } from '../reader/syntax/strings.ts';
import type { Wasm } from './wasm.ts';

const FPDF_OBJECT_NUMBER = 2;
const FPDF_OBJECT_STRING = 3;

/** The marked-content sequences of one page. */
export class Marks {
  readonly #wasm: Wasm;
  readonly #builder: PageBuilder;
  readonly #byHandle = new Map<number, Mark>();
  /** Each sequence with ActualText, and an object inside it. */
  readonly #replacing: { handle: number; object: number }[] = [];

  constructor(wasm: Wasm, builder: PageBuilder) {
    this.#wasm = wasm;
    this.#builder = builder;
  }

  /** The innermost sequence around an object. `outer` is the one around its form XObject. */
  of(object: number, outer: Mark | null): Mark | null {
    const { api } = this.#wasm;
    const count = api.FPDFPageObj_CountMarks(object);
    let mark = outer;
    for (let i = 0; i < count; i++) {
      const handle = api.FPDFPageObj_GetMark(object, i);
      mark = this.#byHandle.get(handle) ?? this.#read(handle, object, mark);
    }
    return mark;
  }

  /**
   * Runs `work` while the sequences read so far have no ActualText. PDFium's own replacement drops characters outside
   * the BMP and the positions of glyphs. The entries are restored, since pages can share a property list.
   */
  withoutActualText<T>(document: number, work: () => T): T {
    const wasm = this.#wasm;
    const { api } = wasm;
    const key = wasm.store(new TextEncoder().encode('ActualText'));
    const values = this.#replacing.map(({ handle }) => this.#readBlob(handle, key));
    for (const { handle, object } of this.#replacing) api.FPDFPageObjMark_RemoveParam(object, handle, key);
    const result = work();
    for (const [i, { handle, object }] of this.#replacing.entries()) {
      const value = wasm.store(values[i]);
      api.FPDFPageObjMark_SetBlobParam(document, object, handle, key, value, values[i].length);
      api.free(value);
    }
    api.free(key);
    return result;
  }

  #readBlob(handle: number, key: number): Uint8Array {
    return this.#bytes((...buffer) => this.#wasm.api.FPDFPageObjMark_GetParamBlobValue(handle, key, ...buffer));
  }

  #read(handle: number, object: number, parent: Mark | null): Mark {
    const { api } = this.#wasm;
    const tag = this.#text((...buffer) => api.FPDFPageObjMark_GetName(handle, ...buffer));
    const properties: Mark['properties'] = {};
    for (let i = 0; i < api.FPDFPageObjMark_CountParams(handle); i++) {
      const key = this.#text((...buffer) => api.FPDFPageObjMark_GetParamKey(handle, i, ...buffer));
      const value = this.#value(handle, key);
      if (value !== null) properties[key] = value;
    }
    const id = typeof properties.MCID === 'number' ? properties.MCID : (parent?.id ?? null);
    const mark = { tag, id, artifact: tag === 'Artifact' || (parent?.artifact ?? false), properties, parent };
    this.#byHandle.set(handle, mark);
    this.#builder.addMark(mark);
    if (typeof properties.ActualText === 'string') this.#replacing.push({ handle, object });
    return mark;
  }

  #value(handle: number, name: string): string | number | null {
    const wasm = this.#wasm;
    const { api } = wasm;
    const key = wasm.store(new TextEncoder().encode(name));
    const type = api.FPDFPageObjMark_GetParamValueType(handle, key);
    let value: string | number | null = null;
    if (type === FPDF_OBJECT_NUMBER)
      value = wasm.float((out) => api.FPDFPageObjMark_GetParamFloatValue(handle, key, out));
    if (type === FPDF_OBJECT_STRING) {
      value = decodeTextString(Array.from(this.#readBlob(handle, key), (byte) => String.fromCharCode(byte)).join(''));
    }
    api.free(key);
    return value;
  }

  /** Calls on marks write the length that they need through a last argument. */
  #bytes(fill: (buffer: number, capacity: number, length: number) => number): Uint8Array {
    const wasm = this.#wasm;
    return wasm.bytes((buffer, capacity) => (fill(buffer, capacity, wasm.out) ? wasm.u32[wasm.out >> 2] : 0));
  }

  #text(fill: (buffer: number, capacity: number, length: number) => number): string {
    return new TextDecoder('utf-16le').decode(this.#bytes(fill).subarray(0, -2));
  }
}

/** The name of the innermost optional-content group around a mark, among those that pass `test`. */
export function findLayerName(innermost: Mark | null, test: (name: string) => boolean = () => true): string | null {
  for (let mark = innermost; mark; mark = mark.parent) {
    const name = mark.properties.Name;
    if (mark.tag === 'OC' && typeof name === 'string' && test(name)) return name;
  }
  return null;
}
