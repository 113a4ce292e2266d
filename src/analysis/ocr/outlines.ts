// Finds text that is drawn as filled paths.
import { type Box, containsCentre, extend, getHeight } from '../../model/box.ts';
import { CLOSE, CURVE, MOVE, type PageModel, type PaintedPath } from '../../model/page.ts';
import { chainLetters, type LetterChain } from './letter-chains.ts';

/** A subpath. */
export interface Contour extends Box {
  verbCount: number;
  hasCurve: boolean;
}

const MIN_LETTER_HEIGHT_PT = 2;
const MAX_LETTER_HEIGHT_PT = 60;
/** Letters such as a, e and s have this many segments. Markers, ticks and rounded boxes have fewer. */
const MIN_COMPLEX_VERB_COUNT = 11;
const MIN_COMPLEX_CONTOUR_COUNT = 12;
const MIN_COMPLEX_RATIO = 0.25;
/** A border or a row of icons repeats one or two shapes. */
const MIN_DISTINCT_SHAPE_COUNT = 3;
/** More are a map or a traced picture. */
const MAX_CONTOUR_COUNT = 30_000;

const isComplex = ({ verbCount, hasCurve }: Contour): boolean => hasCurve && verbCount >= MIN_COMPLEX_VERB_COUNT;

/** The words and lines of outlined letters on `model`. */
export function findOutlinedLines(model: PageModel): LetterChain<Contour>[] {
  const contours: Contour[] = [];
  for (const path of model.paths) if (path.style.fill !== null) addContours(contours, path, model);
  if (contours.length > MAX_CONTOUR_COUNT || contours.filter(isComplex).length < MIN_COMPLEX_CONTOUR_COUNT) return [];
  return chainLetters(contours).filter(
    ({ letters }) =>
      letters.filter(isComplex).length >= MIN_COMPLEX_RATIO * letters.length &&
      new Set(letters.map(({ verbCount }) => verbCount)).size >= MIN_DISTINCT_SHAPE_COUNT,
  );
}

/** True if `path` is filled, and `isInWord` is true of most of its contours. */
export function isInWords(path: PaintedPath, model: PageModel, isInWord: (contour: Box) => boolean): boolean {
  if (path.style.fill === null) return false;
  const contours = getContours(path, model);
  return 2 * contours.filter(isInWord).length > contours.length;
}

function addContours(contours: Contour[], path: PaintedPath, model: PageModel): void {
  if (getHeight(path) < MIN_LETTER_HEIGHT_PT || (path.rectangle && path.x1 - path.x0 > getHeight(path))) return;
  for (const contour of getContours(path, model)) {
    const height = getHeight(contour);
    if (height < MIN_LETTER_HEIGHT_PT || height > MAX_LETTER_HEIGHT_PT) continue;
    if (containsCentre(path.clip, contour) && containsCentre(model.area, contour)) contours.push(contour);
  }
}

function getContours(path: PaintedPath, { verbs, points }: PageModel): Contour[] {
  const contours: Contour[] = [];
  for (let verb = path.firstVerb, point = path.firstPoint; verb < path.endVerb; verb++) {
    if (verbs[verb] === CLOSE) continue;
    point += verbs[verb] === CURVE ? 6 : 2;
    const x = points[point - 2];
    const y = points[point - 1];
    if (verbs[verb] === MOVE || contours.length === 0)
      contours.push({ x0: x, top: y, x1: x, bottom: y, verbCount: 0, hasCurve: false });
    const contour = contours[contours.length - 1];
    extend(contour, { x0: x, top: y, x1: x, bottom: y });
    contour.verbCount++;
    contour.hasCurve ||= verbs[verb] === CURVE;
  }
  return contours;
}
