// Written here to use the platform's deflate, which is several times faster than that of the PNG libraries.
import { crc32, deflate } from '#platform/deflate';

/** Grey, RGB or RGBA bytes, in rows without padding. */
export interface Pixels {
  width: number;
  height: number;
  channels: 1 | 3 | 4;
  data: Uint8Array;
}

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const COLOR_TYPE = { 1: 0, 3: 2, 4: 6 };
const FILTER_UP = 2;
const CHUNK_OVERHEAD_BYTES = 12;

/** Loses nothing, but leaves out the channels that the picture does not use. */
export async function encodePng(pixels: Pixels): Promise<Uint8Array> {
  const channels = countUsedChannels(pixels);
  const header = Uint8Array.of(0, 0, 0, 0, 0, 0, 0, 0, 8, COLOR_TYPE[channels], 0, 0, 0);
  new DataView(header.buffer).setUint32(0, pixels.width);
  new DataView(header.buffer).setUint32(4, pixels.height);
  return assemble({ IHDR: header, IDAT: await deflate(filterRows(pixels, channels)), IEND: new Uint8Array(0) });
}

export function countUsedChannels({ data, channels }: Pixels): Pixels['channels'] {
  if (channels === 1) return 1;
  let colored = 0;
  for (let i = 0; i < data.length; i += channels) {
    if (channels === 4 && data[i + 3] !== 255) return 4;
    colored |= (data[i] ^ data[i + 1]) | (data[i] ^ data[i + 2]);
  }
  return colored ? 3 : 1;
}

/** Each row as its difference from the row above. */
function filterRows({ width, height, data, channels }: Pixels, kept: number): Uint8Array {
  const rows = new Uint8Array((width * kept + 1) * height);
  const stride = width * channels;
  let above: Uint8Array = new Uint8Array(stride);
  for (let y = 0; y < height; y++) {
    const row = data.subarray(y * stride, (y + 1) * stride);
    const start = y * (width * kept + 1);
    rows[start] = FILTER_UP;
    for (let channel = 0; channel < kept; channel++) {
      for (let from = channel, to = start + 1 + channel; from < stride; from += channels, to += kept) {
        rows[to] = row[from] - above[from];
      }
    }
    above = row;
  }
  return rows;
}

function assemble(chunks: Record<string, Uint8Array>): Uint8Array {
  const length = Object.values(chunks).reduce(
    (sum, body) => sum + body.length + CHUNK_OVERHEAD_BYTES,
    SIGNATURE.length,
  );
  const file = new Uint8Array(length);
  const view = new DataView(file.buffer);
  file.set(SIGNATURE);
  let at = SIGNATURE.length;
  for (const [type, body] of Object.entries(chunks)) {
    const end = at + 8 + body.length;
    view.setUint32(at, body.length);
    file.set(new TextEncoder().encode(type), at + 4);
    file.set(body, at + 8);
    view.setUint32(end, crc32(file.subarray(at + 4, end)));
    at = end + 4;
  }
  return file;
}
