import { type Box, intersectBoxes } from '../../model/box.ts';
import type { Matrix } from '../../model/page.ts';
import { PathBuilder } from '../../model/path-builder.ts';
import type { Wasm } from './wasm.ts';

const SEGMENT_LINE = 0;
const SEGMENT_BEZIER = 1;

export interface Clip {
  box: Box;
  /** It is not a rectangle. */
  shaped: boolean;
}

/** Adds the segments of a path object or a clipping path to `path`. */
export function traceSegments(
  wasm: Wasm,
  count: number,
  segmentAt: (index: number) => number,
  [a, b, c, d, e, f]: Matrix,
  path: PathBuilder,
): void {
  const { api, out } = wasm;
  const controls: number[] = [];
  for (let i = 0; i < count; i++) {
    const segment = segmentAt(i);
    api.FPDFPathSegment_GetPoint(segment, out, out + 4);
    const u = wasm.f32[out >> 2];
    const v = wasm.f32[(out >> 2) + 1];
    const x = a * u + c * v + e;
    const y = b * u + d * v + f;
    const type = api.FPDFPathSegment_GetType(segment);
    if (type === SEGMENT_LINE) path.lineTo(x, y);
    else if (type !== SEGMENT_BEZIER) path.moveTo(x, y);
    else if (controls.length < 4) controls.push(x, y);
    else {
      path.curveTo(controls[0], controls[1], controls[2], controls[3], x, y);
      controls.length = 0;
    }
    if (api.FPDFPathSegment_GetClose(segment)) path.close();
  }
}

/** Finds the clips of the objects in one page or form XObject, which mostly share them. */
export class Clips {
  readonly #wasm: Wasm;
  readonly #matrix: Matrix;
  readonly #outer: Clip;
  readonly #path: PathBuilder;
  /** By the address of a path's first segment. A path is always added to the same earlier paths. */
  readonly #known = new Map<number, Clip>();

  constructor(wasm: Wasm, matrix: Matrix, outer: Clip, scratch = new PathBuilder()) {
    this.#wasm = wasm;
    this.#matrix = matrix;
    this.#outer = outer;
    this.#path = scratch;
  }

  /** The clips inside a form XObject. */
  within(matrix: Matrix, outer: Clip): Clips {
    return new Clips(this.#wasm, matrix, outer, this.#path);
  }

  of(object: number): Clip {
    const { api } = this.#wasm;
    const handle = api.FPDFPageObj_GetClipPath(object);
    const count = api.FPDFClipPath_CountPaths(handle);
    let clip = this.#outer;
    for (let i = 0; i < count; i++) {
      const key = api.FPDFClipPath_GetPathSegment(handle, i, 0);
      clip = this.#known.get(key) ?? this.#narrow(clip, handle, i);
      this.#known.set(key, clip);
    }
    return clip;
  }

  #narrow(clip: Clip, handle: number, index: number): Clip {
    const { api } = this.#wasm;
    const path = this.#path;
    const segmentAt = (segment: number) => api.FPDFClipPath_GetPathSegment(handle, index, segment);
    path.clear();
    traceSegments(this.#wasm, api.FPDFClipPath_CountPathSegments(handle, index), segmentAt, this.#matrix, path);
    if (path.isEmpty) return clip;
    return { box: intersectBoxes(clip.box, path.bounds()), shaped: clip.shaped || !path.isRectangle() };
  }
}
