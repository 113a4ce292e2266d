import type { GreyImage, OcrWord } from '../../model/ocr.ts';
import { computeInkLevel, computePaperLevel, findDensestRegion, hasPlainBackground, rotateImage } from './pixels.ts';

export interface Reading {
  /** The direction of the text, in degrees clockwise. The words' boxes are in the picture rotated back by it. */
  angle: number;
  lines: OcrWord[][];
}

/** Text read the wrong way up, or in the wrong language, stays under this. */
export const SURE = 0.65;
const UPRIGHT_EVIDENCE_RATIO = 0.55;
const SAMPLE_PT = 200;

/** Characters in words that are sure. Single ones are left out, since many look the same any way up. */
const evidence = (lines: OcrWord[][]): number =>
  lines.flat().reduce((sum, { text, confidence }) => sum + (confidence >= SURE ? text.length - 1 : 0), 0);

/** Reads the picture as it lies. When that goes badly, a sample decides whether another way up is worth reading. */
export async function readAnyWayUp(
  image: GreyImage,
  paper: number,
  scale: number,
  read: (image: GreyImage) => Promise<OcrWord[][]>,
): Promise<Reading> {
  const upright = { angle: 0, lines: await read(image) };
  const characters = upright.lines.flat().reduce((sum, { text }) => sum + text.length, 0);
  if (evidence(upright.lines) > UPRIGHT_EVIDENCE_RATIO * characters) return upright;
  const sample = findDensestRegion(image, computeInkLevel(paper), Math.round(SAMPLE_PT * scale));
  if (!hasPlainBackground(sample, computePaperLevel(sample)) && !hasPlainBackground(image, paper)) return upright;
  let best = { angle: 0, evidence: 0 };
  for (const angle of [0, 90, 180, 270]) {
    const found = evidence(await read(rotateImage(sample, angle, paper)));
    if (found > best.evidence) best = { angle, evidence: found };
  }
  if (best.angle === 0) return upright;
  const lines = await read(rotateImage(image, best.angle, paper));
  return evidence(lines) > evidence(upright.lines) ? { angle: best.angle, lines } : upright;
}
