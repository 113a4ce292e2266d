// Separates the values of neighbouring bars, which may touch and so be scanned as one number.
import { type Box, getHeight, getWidth } from '../../model/box.ts';
import { SPACE } from '../../model/characters.ts';
import type { TextRange } from '../text/text-layer.ts';

const CENTRE_TOLERANCE_EM = 0.2;
/** A value stands in its bar, or at most this far above it. */
const MAX_RISE_EM = 1.5;
const MIN_BAR_WIDTH_EM = 0.6;
const MAX_LABEL_LENGTH = 60;
const NUMBERS = /^[-−+$€£\d.,% ]{2,}$/;

export const mayBeSeveralValues = (label: TextRange): boolean =>
  label.length <= MAX_LABEL_LENGTH && NUMBERS.test(label.text);

/** The parts of `label` that are each centred on one of `bars`. It stays whole unless all of its parts are. */
export function splitChartLabel(label: TextRange, bars: readonly Box[]): TextRange[] {
  const { layer, size, baseline } = label;
  const touched = bars.filter(
    (bar) =>
      bar.x1 > label.x0 &&
      bar.x0 < label.x1 &&
      baseline > bar.top - MAX_RISE_EM * size &&
      baseline < bar.bottom &&
      getWidth(bar) > MIN_BAR_WIDTH_EM * size &&
      // The background of a chart is not a bar.
      !(bar.x0 < label.x0 - size && bar.x1 > label.x1 + size && getHeight(bar) > size),
  );
  const isCentred = ({ x0, x1 }: Box): boolean =>
    touched.some((bar) => Math.abs(bar.x0 + bar.x1 - x0 - x1) < 2 * CENTRE_TOLERANCE_EM * size);
  if (touched.length < 2) return [label];
  const isSpace = (offset: number): boolean => layer.characters.charCodeAt(offset) === SPACE;
  const parts: TextRange[] = [];
  for (let from = label.from; from < label.to;) {
    // The shortest part comes first, since three touching values are together centred on the middle bar.
    let to = from + 1;
    while (to <= label.to && (isSpace(to - 1) || !isCentred(layer.range(from, to)))) to++;
    if (to > label.to) return [label];
    parts.push(layer.range(from, to));
    from = isSpace(to) ? to + 1 : to;
  }
  return parts;
}
