import jpeg from 'jpeg-js';

/** `quality` is from 1 to 100. */
export async function encodeJpeg(
  rgba: Uint8Array,
  width: number,
  height: number,
  quality: number,
): Promise<Uint8Array> {
  return new Uint8Array(jpeg.encode({ data: rgba, width, height }, quality).data);
}
