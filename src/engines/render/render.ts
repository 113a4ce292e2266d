import { intersectBoxes } from '../../model/box.ts';
import { PdfError } from '../../model/errors.ts';
import { Frame } from '../../model/frame.ts';
import { createOptionError } from '../../model/option-checks.ts';
import { RENDER_OPTIONS } from '../../model/options/page.ts';
import { applyDefaults } from '../../model/options/spec.ts';
import type { PageModel } from '../../model/page.ts';
import type { DrawRequest } from '../pdfium/draw.ts';
import type { Engines } from '../selection/index.ts';
import { findFontNeeds } from './font-needs.ts';
import type { Rendering, RenderOptions } from './types.ts';

const POINTS_PER_INCH = 72;
const MAX_JPEG_SIDE = 65_535;
/** PDFium holds coordinates in 32-bit floats, which are whole numbers only up to here. */
const MAX_PAGE_SIDE = 2 ** 24;

export async function render(engines: Engines, model: PageModel, options: RenderOptions): Promise<Rendering> {
  if (options.scale !== undefined && options.dpi !== undefined)
    throw createOptionError('scale', 'left out when dpi is given', options.scale);
  const { format, annotations, forms, dpi, quality } = applyDefaults(options, RENDER_OPTIONS);
  const scale = options.scale ?? dpi / POINTS_PER_INCH;
  const background = getBackground(options);
  const layout = computeLayout(model, scale, options);
  const { width, height } = layout;
  if (width * height > engines.budget.limits.pixels)
    throw engines.budget.exceeded('pixels', `a render of ${width} by ${height}`);
  if (Math.max(layout.page.width, layout.page.height) > MAX_PAGE_SIDE) {
    throw new PdfError('LIMIT_EXCEEDED', `at this scale the page is over ${MAX_PAGE_SIDE} pixels long`);
  }
  if (format === 'jpeg' && Math.max(width, height) > MAX_JPEG_SIDE) {
    throw new PdfError('LIMIT_EXCEEDED', `a JPEG cannot be over ${MAX_JPEG_SIDE} pixels long`);
  }
  const pdfium = await engines.pdfium();
  const needs = findFontNeeds(pdfium, model);
  const { substitute, warnings = [] } =
    needs.length === 0
      ? {}
      : await (await import('./substitutes.ts')).chooseSubstitutes(
          model.number,
          needs,
          options.fonts ?? [],
          options.systemFonts ?? true,
        );
  const pixels = format === 'png' || format === 'jpeg' ? 'rgba' : format;
  let data = await pdfium.draw(model.number, { ...layout, pixels, background, annotations, forms, substitute });
  if (format === 'png') data = await (await import('./png.ts')).encodePng({ width, height, channels: 4, data });
  if (format === 'jpeg') data = await (await import('#platform/jpeg')).encodeJpeg(data, width, height, quality);
  return { width, height, scale, format, data, warnings };
}

function getBackground({
  background = RENDER_OPTIONS.background.default,
  format,
}: RenderOptions): DrawRequest['background'] {
  const hex = background === 'transparent' ? '#ffffff00' : background;
  const [red, green, blue, alpha] = [1, 3, 5, 7].map((at) => Number.parseInt(hex.slice(at, at + 2) || 'ff', 16));
  if (alpha < 255 && (format === 'jpeg' || format === 'grey'))
    throw createOptionError('background', `opaque for ${format}`, background);
  return [red, green, blue, alpha];
}

function computeLayout(model: PageModel, scale: number, { region, rotate = 0 }: RenderOptions) {
  const shown = region ? intersectBoxes(region, model.area) : model.area;
  if (!(shown.x1 > shown.x0 && shown.bottom > shown.top)) {
    throw createOptionError('region', 'at least partly on the page', JSON.stringify(region));
  }
  const rotatedFrame = new Frame((360 - rotate) % 360, model.width, model.height);
  const { x0, top, x1, bottom } = rotatedFrame.fromPage(shown);
  const pixels = (points: number): number => Math.round(points * scale);
  const [x, y] = [-pixels(x0), -pixels(top)];
  return {
    width: Math.max(1, pixels(x1) + x),
    height: Math.max(1, pixels(bottom) + y),
    page: { x, y, width: Math.max(1, pixels(rotatedFrame.width)), height: Math.max(1, pixels(rotatedFrame.height)) },
    turns: rotate / 90,
  };
}
