// Finds pictures and drawings.
import {
  type Box,
  computeEnclosingBox,
  containsCentre,
  extend,
  getArea,
  getHeight,
  getWidth,
  growBox,
  intersectBoxes,
  intersects,
  measureOverlapX,
  measureOverlapY,
} from '../../model/box.ts';
import type { Frame } from '../../model/frame.ts';
import type { PageModel, PaintedPath } from '../../model/page.ts';
import type { TextRange } from '../text/text-layer.ts';
import { type Figure, MAX_LABEL_EM, takeLabels } from './figure-labels.ts';

const MIN_SIDE_EM = 2.2;
const CLUSTER_GAP_EM = 1;
/** The tiles of one picture are smaller than this, or fill their enclosing box. */
const MIN_PHOTO_SIDE_PT = 100;
const MAX_MERGED_AREA_RATIO = 1.15;
const MIN_SHAPES = 4;
const MAX_TICK_PT = 8;
const VERBS_PER_SHAPE = 5;
const MAX_RULE_THICKNESS_PT = 2.5;
/** A picture or shape over this fraction of the page is its background when there is text on it. */
const BACKGROUND_RATIO = 0.6;
const MIN_BACKDROP_EM = 4;
const PAGE_WIDE_RATIO = 0.8;
const MAX_PROSE_LINES = 2;
const PROSE_CHARACTERS = 36;
const MIN_PROSE_EM = 0.85;
/** Text that covers more of an area than this is not a set of labels. */
const LABEL_COVER_RATIO = 0.22;
const TITLE_CHARACTERS = 8;
/** These bound the work on maps and plots. */
const MAX_CLUSTERS = 120;
const MAX_PANELS = 200;

export function findFigures(
  model: PageModel,
  frame: Frame,
  phrases: readonly TextRange[],
  tables: readonly Box[],
  em: number,
): Figure[] {
  if (model.images.length === 0 && model.paths.length < MIN_SHAPES) return [];
  const tableAreas = tables.map((table) => growBox(table, em / 2));
  const getShownBox = (drawn: Box & { clip: Box }): Box | null => {
    const shown = intersectBoxes(intersectBoxes(drawn, drawn.clip), model.area);
    if (getWidth(shown) < 0 || getHeight(shown) < 0) return null;
    const box = frame.fromPage(shown);
    return tableAreas.some((area) => containsCentre(area, box)) ? null : box;
  };
  const findPhrasesIn = (box: Box) => phrases.filter((phrase) => containsCentre(box, phrase));
  let panels = 0;
  const isBackdrop = (box: Box): boolean => {
    if (getWidth(box) < MIN_BACKDROP_EM * em || getHeight(box) < em || panels++ > MAX_PANELS) return false;
    const inside = findPhrasesIn(box);
    return inside.length > 0 && (getArea(box) > BACKGROUND_RATIO * getArea(model.area) || isText(inside, box, em));
  };

  const pictures: Figure[] = [];
  model.images.forEach((image, index) => {
    const box = getShownBox(image);
    if (box && !isBackdrop(box)) addToCluster(pictures, box, 1, 0, index);
  });
  const drawings: Figure[] = [];
  if (mayHoldDrawing(model.paths, getShownBox)) {
    for (const path of model.paths) {
      const box = isBlank(path) ? null : getShownBox(path);
      if (!box || (!isRule(path) && isBackdrop(box)) || isPageWideRule(path, model)) continue;
      addToCluster(drawings, box, CLUSTER_GAP_EM * em, findShapes(path), -1);
    }
  }

  if (pictures.length + drawings.length === 0) return [];
  const isFigure = (figure: Figure): boolean => {
    if (Math.min(getWidth(figure), getHeight(figure)) < MIN_SIDE_EM * em) return false;
    return (figure.images.length > 0 || figure.shapes >= MIN_SHAPES) && !isText(findPhrasesIn(figure), figure, em);
  };
  const figures = mergeFigures(
    [...mergeFigures(pictures, 0).filter(isFigure), ...mergeFigures(drawings, 0).filter(isFigure)],
    -em / 2,
  );
  takeLabels(figures, phrases, em);
  return figures;
}

/** Rules, ticks and the shading of tables make no drawing, however many they are. */
function mayHoldDrawing(paths: readonly PaintedPath[], getShownBox: (path: PaintedPath) => Box | null): boolean {
  if (!paths.some((path) => findShapes(path) >= 1)) return false;
  let shapes = 0;
  for (let i = 0; i < paths.length && shapes < MIN_SHAPES; i++) {
    const count = findShapes(paths[i]);
    if (count > 0 && getShownBox(paths[i])) shapes += count;
  }
  return shapes >= MIN_SHAPES;
}

const isRule = (path: Box): boolean => Math.min(getWidth(path), getHeight(path)) <= MAX_RULE_THICKNESS_PT;

/** One path may hold a whole curve, or all the bars of a chart. The tick of an axis counts as half a shape. */
function findShapes(path: PaintedPath): number {
  if (isBlank(path) || (path.rectangle && path.style.fill === null)) return 0;
  if (!isRule(path)) return Math.max(1, Math.floor((path.endVerb - path.firstVerb) / VERBS_PER_SHAPE));
  const length = Math.max(getWidth(path), getHeight(path));
  return path.style.fill === null && length > MAX_RULE_THICKNESS_PT && length < MAX_TICK_PT ? 0.5 : 0;
}

const isBlank = ({ style }: PaintedPath): boolean => style.stroke === null && style.fill === 0xffffff;

const isPageWideRule = (path: PaintedPath, { width }: PageModel): boolean =>
  isRule(path) && getWidth(path) > PAGE_WIDE_RATIO * width;

/** Whether the phrases in an area are text in their own right: prose, a heading, or a boxed note. */
function isText(phrases: readonly TextRange[], area: Box, em: number): boolean {
  if (phrases.some(({ size, length }) => size > MAX_LABEL_EM * em && length > TITLE_CHARACTERS)) return true;
  let cover = 0;
  let proseLines = 0;
  for (const phrase of phrases) {
    cover += getArea(phrase);
    if ((phrase.length >= PROSE_CHARACTERS || phrase.font.monospace) && phrase.size > MIN_PROSE_EM * em) proseLines++;
  }
  return proseLines > MAX_PROSE_LINES || cover > LABEL_COVER_RATIO * getArea(area);
}

/** Adds a box to the latest cluster within `gap` of it. What is drawn in turn is mostly close together. */
function addToCluster(clusters: Figure[], box: Box, gap: number, shapes: number, image: number): void {
  let cluster = clusters.findLast(
    (other) =>
      measureOverlapX(other, box) >= -gap &&
      measureOverlapY(other, box) >= -gap &&
      !(image >= 0 && areStaggered(other, box)),
  );
  if (!cluster) {
    if (clusters.length >= MAX_CLUSTERS) return;
    cluster = { x0: box.x0, top: box.top, x1: box.x1, bottom: box.bottom, images: [], shapes: 0, labels: [] };
    clusters.push(cluster);
  }
  extend(cluster, box);
  cluster.shapes += shapes;
  if (image >= 0) cluster.images.push(image);
}

/** True for two large pictures whose enclosing box would have empty corners, where captions and prose are set. */
function areStaggered(a: Box, b: Box): boolean {
  if (Math.min(getWidth(a), getHeight(a), getWidth(b), getHeight(b)) < MIN_PHOTO_SIDE_PT) return false;
  return getArea(computeEnclosingBox([a, b])) > MAX_MERGED_AREA_RATIO * (getArea(a) + getArea(b));
}

/** Unites the clusters that come within `gap` of each other. */
function mergeFigures(clusters: readonly Figure[], gap: number): Figure[] {
  const apart: Figure[] = [];
  for (const cluster of clusters) {
    for (let i = apart.length - 1; i >= 0; i--) {
      if (!intersects(growBox(cluster, gap), apart[i])) continue;
      if (cluster.shapes + apart[i].shapes === 0 && areStaggered(cluster, apart[i])) continue;
      const [other] = apart.splice(i, 1);
      extend(cluster, other);
      cluster.shapes += other.shapes;
      cluster.images = other.images.concat(cluster.images);
      i = apart.length;
    }
    apart.push(cluster);
  }
  return apart;
}
