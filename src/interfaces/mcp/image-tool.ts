import { pickOptions } from '../../model/options/spec.ts';
import { OPERATIONS } from '../batch/formats.ts';
import { OPTIONS } from '../batch/options.ts';
import { IMAGE_OUTPUT } from './output-schemas.ts';
import { buildResponse } from './responses.ts';
import { PATH_INPUT, type Tool } from './tool.ts';

/** A stdio client closes the connection on a message over 10 MiB, and base64 adds a third to this. */
const MAX_IMAGE_BYTES = 7 * 2 ** 20;
const DEFAULT_DPI = 100;
const DPI_MARGIN_RATIO = 0.9;

export const pageImage: Tool = {
  description: 'One page of a PDF as a picture.',
  inputs: { ...PATH_INPUT, ...OPTIONS.image, dpi: { ...OPTIONS.image.dpi, default: DEFAULT_DPI } },
  outputSchema: IMAGE_OUTPUT,
  /** Lowers the resolution until the PNG fits in one message. */
  async run({ input, source, pool, signal }) {
    const { page = 1, dpi: requestedDpi = DEFAULT_DPI } = input;
    for (let dpi = requestedDpi; ;) {
      const options = { ...pickOptions(input, OPTIONS.image), dpi };
      const { body, summary } = await pool.run({ source, operation: 'image', options, threads: 1 }, signal);
      const png = body as Uint8Array;
      if (png.length <= MAX_IMAGE_BYTES) {
        const remarks = [
          dpi < requestedDpi && `Rendered at ${dpi} dpi: at ${requestedDpi} dpi the image is too large to send.`,
        ];
        const image = { type: 'image', data: png.toBase64(), mimeType: OPERATIONS.image.mediaType } as const;
        return buildResponse(image, { page, dpi }, { ...summary, remarks });
      }
      // The size of a PNG is roughly proportional to the square of `dpi`.
      dpi = Number((dpi * DPI_MARGIN_RATIO * Math.sqrt(MAX_IMAGE_BYTES / png.length)).toPrecision(3));
    }
  },
};
