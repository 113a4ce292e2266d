import { createOptionError } from '../../model/option-checks.ts';

/** `quality` is from 1 to 100. */
export async function encodeJpeg(
  rgba: Uint8Array,
  width: number,
  height: number,
  quality: number,
): Promise<Uint8Array> {
  if (typeof OffscreenCanvas === 'undefined')
    throw createOptionError('format', 'png or raw in a runtime with no canvas', 'jpeg');
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d')?.putImageData(new ImageData(new Uint8ClampedArray(rgba), width, height), 0, 0);
  const blob = await canvas.convertToBlob({ type: 'image/jpeg', quality: quality / 100 });
  return new Uint8Array(await blob.arrayBuffer());
}
