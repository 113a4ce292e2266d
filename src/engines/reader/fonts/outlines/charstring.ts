// The bounds of a Type 1 or Type 2 charstring. Fonts have points at their extrema, so the on-curve points are enough.

/** In font units, with y upwards. */
export interface OutlineBounds {
  xMin: number;
  yMin: number;
  xMax: number;
  yMax: number;
}

export interface Subroutines {
  getLocal(index: number): Uint8Array | undefined;
  getGlobal(index: number): Uint8Array | undefined;
}

/** Bounds the work on subroutines that call each other. */
const MAX_CALLS = 500;
const [HSTEM, VSTEM, VMOVETO, RLINETO, HLINETO, VLINETO, RRCURVETO] = [1, 3, 4, 5, 6, 7, 8];
const [CALLSUBR, RETURN, ESCAPE, HSBW, ENDCHAR, HSTEMHM, HINTMASK, CNTRMASK] = [10, 11, 12, 13, 14, 18, 19, 20];
const [RMOVETO, HMOVETO, VSTEMHM, RCURVELINE, RLINECURVE, VVCURVETO, HHCURVETO] = [21, 22, 23, 24, 25, 26, 27];
const [SHORT_INTEGER, CALLGSUBR, VHCURVETO, HVCURVETO] = [28, 29, 30, 31];
const [DIV, HFLEX, FLEX, HFLEX1, FLEX1] = [12, 34, 35, 36, 37];

class CharstringTracer {
  readonly bounds: OutlineBounds = { xMin: Infinity, yMin: Infinity, xMax: -Infinity, yMax: -Infinity };
  readonly #isType1: boolean;
  readonly #subroutines: Subroutines;
  readonly #stack: number[] = [];
  #x = 0;
  #y = 0;
  #stemCount = 0;
  #callCount = 0;

  constructor(isType1: boolean, subroutines: Subroutines) {
    this.#isType1 = isType1;
    this.#subroutines = subroutines;
  }

  trace(code: Uint8Array): void {
    const view = new DataView(code.buffer, code.byteOffset, code.length);
    const stack = this.#stack;
    for (let at = 0; at < code.length;) {
      const byte = code[at++];
      if (byte === 255) {
        stack.push(view.getInt32(at) / (this.#isType1 ? 1 : 0x10000));
        at += 4;
      } else if (byte > 250) stack.push((251 - byte) * 256 - code[at++] - 108);
      else if (byte > 246) stack.push((byte - 247) * 256 + code[at++] + 108);
      else if (byte > 31) stack.push(byte - 139);
      else if (byte === SHORT_INTEGER) {
        stack.push(view.getInt16(at));
        at += 2;
      } else if (byte === RETURN || byte === ENDCHAR) return;
      else if (byte === CALLSUBR || byte === CALLGSUBR) {
        const index = stack.pop() ?? -1;
        const subroutine = byte === CALLSUBR ? this.#subroutines.getLocal(index) : this.#subroutines.getGlobal(index);
        if (subroutine && this.#callCount++ < MAX_CALLS) this.trace(subroutine);
      } else if (byte === ESCAPE && code[at] === DIV) {
        const [dividend, divisor] = stack.splice(-2);
        stack.push(dividend / divisor);
        at++;
      } else {
        if (byte === ESCAPE) this.#drawFlex(code[at++], stack);
        else this.#draw(byte, stack);
        if (byte === HINTMASK || byte === CNTRMASK) at += (this.#stemCount + 7) >> 3;
        stack.length = 0;
      }
    }
  }

  #draw(operator: number, args: number[]): void {
    const count = args.length;
    let i = 0;
    switch (operator) {
      case HSTEM:
      case VSTEM:
      case HSTEMHM:
      case VSTEMHM:
      case HINTMASK:
      case CNTRMASK:
        this.#stemCount += count >> 1;
        break;
      case HSBW:
        this.#x = args[0];
        break;
      case RMOVETO:
        this.#move(args[count - 2], args[count - 1]);
        break;
      case HMOVETO:
        this.#move(args[count - 1], 0);
        break;
      case VMOVETO:
        this.#move(0, args[count - 1]);
        break;
      case HLINETO:
      case VLINETO:
        for (; i < count; i++) {
          if ((i % 2 === 0) === (operator === HLINETO)) this.#move(args[i], 0);
          else this.#move(0, args[i]);
        }
        break;
      case RLINETO:
      case RLINECURVE:
      case RRCURVETO:
      case RCURVELINE:
        if (operator === RLINECURVE) for (; i + 6 < count; i += 2) this.#move(args[i], args[i + 1]);
        for (; operator !== RLINETO && i + 6 <= count; i += 6)
          this.#move(args[i] + args[i + 2] + args[i + 4], args[i + 1] + args[i + 3] + args[i + 5]);
        for (; i + 2 <= count; i += 2) this.#move(args[i], args[i + 1]);
        break;
      case VVCURVETO:
      case HHCURVETO:
        for (i = count % 2; i + 4 <= count; i += 4) {
          const [along, across] = [args[i] + args[i + 3], i === 1 ? args[0] : 0];
          if (operator === HHCURVETO) this.#move(along + args[i + 1], across + args[i + 2]);
          else this.#move(across + args[i + 1], along + args[i + 2]);
        }
        break;
      case VHCURVETO:
      case HVCURVETO:
        for (; i + 4 <= count; i += 4) {
          const along = args[i] + (i + 5 === count ? args[i + 4] : 0);
          if ((i % 8 === 0) === (operator === HVCURVETO)) this.#move(along + args[i + 1], args[i + 2] + args[i + 3]);
          else this.#move(args[i + 1] + args[i + 3], along + args[i + 2]);
        }
    }
  }

  #drawFlex(operator: number, args: number[]): void {
    const sumArguments = (...indexes: number[]): number => indexes.reduce((sum, index) => sum + args[index], 0);
    if (operator === FLEX) this.#draw(RRCURVETO, args.slice(0, 12));
    else if (operator === HFLEX) this.#move(sumArguments(0, 1, 3, 4, 5, 6), 0);
    else if (operator === HFLEX1) this.#move(sumArguments(0, 2, 4, 5, 6, 8), 0);
    else if (operator === FLEX1) {
      const [dx, dy] = [sumArguments(0, 2, 4, 6, 8), sumArguments(1, 3, 5, 7, 9)];
      if (Math.abs(dx) > Math.abs(dy)) this.#move(dx + args[10], 0);
      else this.#move(0, dy + args[10]);
    }
  }

  #move(dx: number, dy: number): void {
    const { bounds } = this;
    this.#x += dx;
    this.#y += dy;
    bounds.xMin = Math.min(bounds.xMin, this.#x);
    bounds.xMax = Math.max(bounds.xMax, this.#x);
    bounds.yMin = Math.min(bounds.yMin, this.#y);
    bounds.yMax = Math.max(bounds.yMax, this.#y);
  }
}

export function measureCharstring(code: Uint8Array, isType1: boolean, subroutines: Subroutines): OutlineBounds {
  const tracer = new CharstringTracer(isType1, subroutines);
  tracer.trace(code);
  return tracer.bounds;
}
