import { type Color, UNKNOWN_COLOR } from '../../../model/page.ts';
import { tryReadStream } from '../fonts/descriptor.ts';
import { type ObjectStore, PdfDict, PdfStream, PdfString, type PdfValue } from '../syntax/objects.ts';

export interface ColorSpace {
  components: number;
  /** What is painted before any colour is set. */
  initial: Color;
  /** Its only colorant is None, which marks nothing. */
  paintsNothing: boolean;
  toColor(values: ArrayLike<number>): Color;
}

const WHITE = 0xffffff;
/** Indexed, then Separation, then ICCBased is as deep as real spaces go. */
const MAX_SPACE_DEPTH = 4;

const toByte = (value: number): number => (value >= 1 ? 255 : value > 0 ? (value * 255 + 0.5) | 0 : 0);
const rgb = (red: number, green: number, blue: number): Color =>
  (toByte(red) << 16) | (toByte(green) << 8) | toByte(blue);

export const GRAY: ColorSpace = {
  components: 1,
  initial: 0,
  paintsNothing: false,
  toColor: (values) => toByte(values[0]) * 0x010101,
};
export const RGB: ColorSpace = {
  components: 3,
  initial: 0,
  paintsNothing: false,
  toColor: (values) => rgb(values[0], values[1], values[2]),
};
export const CMYK: ColorSpace = {
  components: 4,
  initial: 0,
  paintsNothing: false,
  toColor(values) {
    const light = 1 - values[3];
    return rgb((1 - values[0]) * light, (1 - values[1]) * light, (1 - values[2]) * light);
  },
};
const UNKNOWN: ColorSpace = {
  components: 0,
  initial: UNKNOWN_COLOR,
  paintsNothing: false,
  toColor: () => UNKNOWN_COLOR,
};

/** CIE L*a*b* to sRGB, with the space's white point mapped to white. */
const LAB: ColorSpace = {
  components: 3,
  initial: 0,
  paintsNothing: false,
  toColor(lab) {
    const expand = (t: number): number => (t > 6 / 29 ? t ** 3 : (108 / 841) * (t - 4 / 29));
    const encode = (linear: number): number =>
      linear > 0.0031308 ? 1.055 * linear ** (1 / 2.4) - 0.055 : 12.92 * linear;
    const lightness = (lab[0] + 16) / 116;
    const x = 0.9505 * expand(lightness + lab[1] / 500);
    const y = expand(lightness);
    const z = 1.089 * expand(lightness - lab[2] / 200);
    return rgb(
      encode(3.2406 * x - 1.5372 * y - 0.4986 * z),
      encode(-0.9689 * x + 1.8758 * y + 0.0415 * z),
      encode(0.0557 * x - 0.204 * y + 1.057 * z),
    );
  },
};

export function findDeviceSpace(name: PdfValue): ColorSpace | null {
  if (name === 'DeviceGray' || name === 'CalGray' || name === 'G') return GRAY;
  if (name === 'DeviceRGB' || name === 'CalRGB' || name === 'RGB') return RGB;
  if (name === 'DeviceCMYK' || name === 'CMYK') return CMYK;
  return name === 'Pattern' ? UNKNOWN : null;
}

/** A colour space from its name or array. Calibrated spaces are read as the device's. */
export function readColorSpace(value: PdfValue, store: ObjectStore, depth = 0): ColorSpace {
  if (!Array.isArray(value) || depth > MAX_SPACE_DEPTH) return findDeviceSpace(value) ?? UNKNOWN;
  const [family, first, second, third] = value.slice(0, 4).map((item) => store.resolve(item));
  if (family === 'ICCBased' && first instanceof PdfStream) return readIccSpace(first.dict);
  if (family === 'Indexed' || family === 'I') return readIndexedSpace(readColorSpace(first, store, depth + 1), third);
  if (family === 'Separation' || family === 'DeviceN')
    return readSpotSpace(Array.isArray(first) ? first : [first], readColorSpace(second, store, depth + 1), third);
  return family === 'Lab' ? LAB : (findDeviceSpace(family) ?? UNKNOWN);
}

/** Only a Lab profile has components outside 0 to 1. */
function readIccSpace(profile: PdfDict): ColorSpace {
  const isLab = profile.list('Alternate')[0] === 'Lab' || (profile.numbers('Range', 6)?.[2] ?? 0) < 0;
  return [GRAY, isLab ? LAB : RGB, CMYK].find(({ components }) => components === profile.number('N')) ?? UNKNOWN;
}

function readIndexedSpace(base: ColorSpace, lookup: PdfValue): ColorSpace {
  const table =
    lookup instanceof PdfString
      ? lookup.bytes
      : tryReadStream(lookup instanceof PdfStream ? lookup : null, (data) => data);
  const toColor = (values: ArrayLike<number>): Color => {
    const start = Math.trunc(values[0]) * base.components;
    if (table === null || base === LAB || start < 0 || start + base.components > table.length) return UNKNOWN_COLOR;
    return base.toColor(Array.from(table.subarray(start, start + base.components), (byte) => byte / 255));
  };
  return { components: 1, initial: toColor([0]), paintsNothing: false, toColor };
}

/** Spot colours. One whose tint transform is a program has no known colour, unless it is black or no ink at all. */
function readSpotSpace(names: unknown[], alternate: ColorSpace, transform: PdfValue): ColorSpace {
  if (names.every((name) => name === 'None')) return { ...UNKNOWN, components: names.length, paintsNothing: true };
  const toAlternate = names.length === 1 ? readTintTransform(transform) : null;
  const toColor = (tints: ArrayLike<number>): Color => {
    if (toAlternate) return alternate.toColor(toAlternate(Math.min(1, Math.max(0, tints[0]))));
    const used = names.flatMap((_, i) => (tints[i] > 0 ? i : []));
    if (used.length === 0) return WHITE;
    const isBlack = used.length === 1 && (names[used[0]] === 'Black' || names[used[0]] === 'All');
    return isBlack ? GRAY.toColor([1 - tints[used[0]]]) : UNKNOWN_COLOR;
  };
  return { components: names.length, initial: toColor(names.map(() => 1)), paintsNothing: false, toColor };
}

/** An exponential function, or a sampled one of one input and eight bits. */
function readTintTransform(transform: PdfValue): ((tint: number) => number[]) | null {
  if (transform instanceof PdfDict && transform.number('FunctionType') === 2) {
    const from = transform.numbers('C0') ?? [0];
    const to = transform.numbers('C1') ?? [1];
    const exponent = transform.number('N') ?? 1;
    return (tint) => from.slice(0, 4).map((start, i) => start + tint ** exponent * (to[i] - start));
  }
  if (!(transform instanceof PdfStream) || transform.dict.number('BitsPerSample') !== 8) return null;
  const range = transform.dict.numbers('Decode') ?? transform.dict.numbers('Range') ?? [];
  const last = (transform.dict.numbers('Size', 1)?.[0] ?? 1) - 1;
  const samples = tryReadStream(transform, (data) => data);
  const outputs = range.length >> 1;
  const [firstSample, lastSample] = transform.dict.numbers('Encode', 2) ?? [0, last];
  if (samples === null || outputs > 4 || samples.length < (last + 1) * outputs) return null;
  return (tint) => {
    const position = Math.min(last, Math.max(0, firstSample + tint * (lastSample - firstSample)));
    const below = Math.floor(position);
    const fraction = position - below;
    return Array.from({ length: outputs }, (_, i) => {
      const sample =
        samples[below * outputs + i] * (1 - fraction) + samples[Math.min(last, below + 1) * outputs + i] * fraction;
      return range[2 * i] + (sample / 255) * (range[2 * i + 1] - range[2 * i]);
    });
  };
}
