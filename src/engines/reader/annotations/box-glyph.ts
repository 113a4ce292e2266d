// The character that stands for a checkbox or a radio button.

import type { Font, Mark, TextStyle } from '../../../model/page.ts';
import { copyStyle } from '../../../model/page-copies.ts';

const BALLOT_BOX = 0x2610;
const BALLOT_BOX_WITH_X = 0x2612;

/** From the baseline up to the middle of a box or a capital. */
export const MIDDLE_EM = 0.35;

export const getBoxGlyph = (checked: boolean): number => (checked ? BALLOT_BOX_WITH_X : BALLOT_BOX);

/** For all text that is synthetic rather than drawn by the file. */
const SYNTHETIC_FONT: Font = {
  name: 'Helvetica',
  weight: 400,
  bold: false,
  italic: false,
  monospace: false,
  ascent: 0.9,
  descent: 0.21,
  math: null,
};

export const createSyntheticStyle = (mark: Mark | null = null): TextStyle =>
  copyStyle({
    font: SYNTHETIC_FONT,
    color: 0,
    alpha: 1,
    renderMode: 0,
    mark,
    layerOff: false,
    annotation: true,
    confidence: null,
  });
