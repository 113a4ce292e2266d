import { getHeight, getWidth, roundPoints } from '../../model/box.ts';
import { escapeHtml } from '../../output/html-escape.ts';
import { FILL_OPACITY, getLabelOrigin, LABEL_SIZE, LINE_WIDTH, POINT_SIZE } from './pen.ts';
import type { Shape } from './shapes.ts';

const NOT_IN_XML = /[\p{Cc}\p{Cs}\ufffe\uffff]/gu;

function outline(shape: Shape): string {
  const { type, x0, top, x1, bottom, color, text = '' } = shape;
  if (type === 'line') return `<line x1="${x0}" y1="${top}" x2="${x1}" y2="${bottom}" stroke="${color}"/>`;
  if (type === 'point') return `<circle cx="${x0}" cy="${top}" r="${POINT_SIZE / 2}" fill="${color}"/>`;
  const size = `width="${roundPoints(getWidth(shape))}" height="${roundPoints(getHeight(shape))}"`;
  const paint = `stroke="${color}" fill="${color}" fill-opacity="${FILL_OPACITY}"`;
  const title = text && `<title>${escapeHtml(text.replace(NOT_IN_XML, ' '))}</title>`;
  return `<rect x="${x0}" y="${top}" ${size} ${paint}>${title}</rect>`;
}

function element(shape: Shape): string {
  if (!shape.label) return outline(shape);
  const [x, y] = getLabelOrigin(shape).map(roundPoints);
  return `${outline(shape)}<text x="${x}" y="${y}" fill="${shape.color}">${shape.label}</text>`;
}

/** The page's picture, with a group for each layer over it. */
export function toSvg(
  { width, height }: { width: number; height: number },
  png: Uint8Array,
  layers: Map<string, Shape[]>,
): string {
  const style = `stroke-width="${LINE_WIDTH}" font-family="Helvetica, Arial, sans-serif" font-size="${LABEL_SIZE}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}pt" height="${height}pt" viewBox="0 0 ${width} ${height}" ${style}>`,
    `<image width="${width}" height="${height}" href="data:image/png;base64,${png.toBase64()}"/>`,
    ...Array.from(layers, ([layer, shapes]) => `<g id="${layer}">\n${shapes.map(element).join('\n')}\n</g>`),
    '</svg>\n',
  ].join('\n');
}
