import type { GreyImage } from '../../model/ocr.ts';
import { getBrightnessAt, WHITE } from './pixels.ts';

const TILE_PT = 36;
const BRIGHT_QUANTILE = 0.97;
/** Anything darker is a picture or a coloured ground, not paper in shadow. */
const MIN_PAPER_BRIGHTNESS = 160;

/** Brightens shadows in place, so that one threshold tells ink from paper all over the page. */
export function equalizeLighting(image: GreyImage, scale: number): void {
  const { width, height, data } = image;
  const side = Math.ceil(TILE_PT * scale);
  const [columns, rows] = [Math.ceil(width / side), Math.ceil(height / side)];
  const tiles = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => {
      const [x0, top] = [column * side, row * side];
      return getBrightnessAt(BRIGHT_QUANTILE, image, {
        x0,
        top,
        x1: Math.min(width, x0 + side),
        bottom: Math.min(height, top + side),
      });
    }),
  );
  // At a corner of tiles, the paper is as bright as the brightest of the four.
  const gainAt = (column: number, row: number): number => {
    const around = [row - 1, row].flatMap((r) => [tiles[r]?.[column - 1] ?? 0, tiles[r]?.[column] ?? 0]);
    return WHITE / Math.max(MIN_PAPER_BRIGHTNESS, ...around);
  };
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const [a, b, c, d] = [
        gainAt(column, row),
        gainAt(column + 1, row),
        gainAt(column, row + 1),
        gainAt(column + 1, row + 1),
      ];
      if (Math.max(a, b, c, d) === 1) continue;
      const length = Math.min(side, width - column * side);
      for (let y = 0; y < Math.min(side, height - row * side); y++) {
        const [left, right] = [a + ((c - a) * y) / side, b + ((d - b) * y) / side];
        const start = (row * side + y) * width + column * side;
        for (let x = 0; x < length; x++)
          data[start + x] = Math.min(WHITE, data[start + x] * (left + ((right - left) * x) / side));
      }
    }
  }
}
