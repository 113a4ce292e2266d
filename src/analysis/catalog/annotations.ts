import { hasFlag } from '../../engines/reader/annotations/field-entries.ts';
import { isHidden } from '../../engines/reader/annotations/index.ts';
import type { PdfFile } from '../../engines/reader/syntax/file.ts';
import { readRectangle, transformBox } from '../../engines/reader/syntax/geometry.ts';
import { PdfDict, PdfRef } from '../../engines/reader/syntax/objects.ts';
import type { Annotation, Link, PageLink } from '../../model/annotation.ts';
import {
  type Box,
  computeEnclosingBox,
  contains,
  containsCentre,
  createBoxBetween,
  intersects,
  roundBox,
} from '../../model/box.ts';
import { type Matrix, toHexColor } from '../../model/page.ts';
import type { PageContent } from '../text/page-content.ts';
import { toIsoDate } from './dates.ts';
import { getTextUnder } from './page-text.ts';
import { toPlainEntries } from './plain-value.ts';
import { getFileName, readUri, type Targets } from './targets.ts';

const COVERS_TEXT = ['Highlight', 'Underline', 'Squiggly', 'StrikeOut', 'Redact', 'Link'];
const NOWHERE: Box = { x0: 0, top: 0, x1: 0, bottom: 0 };

/** The page's annotations, or those of one subtype. */
export function getAnnotationDicts(file: PdfFile, page: number, subtype?: string): PdfDict[] {
  const all = file.page(page)?.dict.list('Annots') ?? [];
  return all.filter(
    (item): item is PdfDict => item instanceof PdfDict && (subtype === undefined || item.name('Subtype') === subtype),
  );
}

export function getBox(annotation: PdfDict, transform: Matrix): Box {
  const rect = readRectangle(annotation, 'Rect');
  return rect ? roundBox(transformBox(rect, transform)) : NOWHERE;
}

/** Its quadrilaterals, or its rectangle if it has none. Viewers ignore those of a link that lie outside it. */
function getAreas(annotation: PdfDict, transform: Matrix): Box[] {
  const box = getBox(annotation, transform);
  const points = annotation.numbers('QuadPoints', 8);
  if (!points) return [box];
  const quads = Array.from({ length: points.length >> 3 }, (_, i) => {
    const [xA, yA, xB, yB, xC, yC, xD, yD] = points.slice(8 * i, 8 * i + 8);
    return roundBox(
      transformBox(
        computeEnclosingBox([createBoxBetween(xA, yA, xB, yB), createBoxBetween(xC, yC, xD, yD)]),
        transform,
      ),
    );
  });
  const isAstray = annotation.name('Subtype') === 'Link' && !quads.every((quad) => containsCentre(box, quad));
  return quads.length > 0 && !isAstray ? quads : [box];
}

/** A link that wraps is given once for each of its lines. */
export function readUriLinks(file: PdfFile, page: number): Link[] {
  const links: Link[] = [];
  let transform: Matrix | undefined;
  const entries = file.page(page)?.dict.get('Annots');
  for (const entry of Array.isArray(entries) ? entries : []) {
    // Most links of a long document lead inside it, and are not worth parsing.
    if (entry instanceof PdfRef && file.objects.skimName(entry, 'S', 2) === 'GoTo') continue;
    const annotation = file.resolve(entry);
    if (!(annotation instanceof PdfDict) || annotation.name('Subtype') !== 'Link') continue;
    const uri = readUri(file, annotation);
    if (uri === null || isHidden(file, annotation)) continue;
    transform ??= file.geometry(page).transform;
    for (const { x0, top, x1, bottom } of getAreas(annotation, transform))
      links.push({ x0, top, x1, bottom, uri, page: null });
  }
  return links;
}

/** The page boxes of the text that visible StrikeOut annotations mark. */
export function findStrikeOutAreas(file: PdfFile, page: number, transform: Matrix): Box[] {
  const areas: Box[] = [];
  const entries = file.page(page)?.dict.get('Annots');
  for (const entry of Array.isArray(entries) ? entries : []) {
    // Drawing the page has parsed every annotation except the links.
    if (entry instanceof PdfRef && !file.objects.isParsed(entry)) continue;
    const annotation = file.resolve(entry);
    if (!(annotation instanceof PdfDict) || annotation.name('Subtype') !== 'StrikeOut') continue;
    if (!isHidden(file, annotation)) for (const area of getAreas(annotation, transform)) areas.push(area);
  }
  return areas;
}

/** A cropped page has only what reaches into it. A whole one also has what lies off the page. */
function isInView({ model }: PageContent, box: Box): boolean {
  return intersects(model.area, box) || contains(model.area, { x0: 0, top: 0, x1: model.width, bottom: model.height });
}

export function readLinks(file: PdfFile, targets: Targets, content: PageContent): PageLink[] {
  const { number, transform } = content.model;
  return getAnnotationDicts(file, number, 'Link').flatMap((link) => {
    const box = getBox(link, transform);
    if (!isInView(content, box) || isHidden(file, link)) return [];
    const { uri, page, top } = targets.of(link);
    const text = getTextUnder(content, getAreas(link, transform));
    return { ...box, text, uri, page, targetTop: top, file: getFileName(link.dict('A')?.get('F') ?? null) };
  });
}

export function readAnnotations(file: PdfFile, content: PageContent): Annotation[] {
  const { number, transform } = content.model;
  const dicts = getAnnotationDicts(file, number).filter((dict) => isInView(content, getBox(dict, transform)));
  const indexes = new Map<PdfDict | null, number>(dicts.map((dict, index) => [dict, index]));
  return dicts.map((dict) => {
    const subtype = dict.name('Subtype') ?? 'Unknown';
    const quads = COVERS_TEXT.includes(subtype) ? getAreas(dict, transform) : [];
    const entries = toPlainEntries(dict);
    if (subtype === 'Widget' && hasFlag(dict, 'password')) for (const key of ['V', 'DV', 'RV']) delete entries[key];
    return {
      subtype,
      ...getBox(dict, transform),
      contents: dict.text('Contents')?.replace(/\r\n?/g, '\n') ?? null,
      author: subtype === 'Widget' ? null : dict.text('T'),
      modified: toIsoDate(dict.text('M')),
      color: getColor(dict.numbers('C', 1)),
      hidden: isHidden(file, dict),
      quads,
      text: quads.length > 0 ? getTextUnder(content, quads) : null,
      replyTo: indexes.get(dict.dict('IRT')) ?? null,
      entries,
    };
  });
}

/** From grey, RGB or CMYK parts. */
function getColor(parts: number[] | null): string | null {
  if (!parts) return null;
  const rgb =
    parts.length === 4
      ? parts.slice(0, 3).map((ink) => (1 - ink) * (1 - parts[3]))
      : [0, 1, 2].map((i) => parts[i] ?? parts[0]);
  return toHexColor(rgb.reduce((color, part) => (color << 8) | Math.round(255 * Math.min(1, Math.max(0, part))), 0));
}
