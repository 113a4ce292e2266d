// From a page's regions to its nodes in reading order: blocks of text, tables and figures.
import { growBox, intersects } from '../../model/box.ts';
import type { Figure } from '../regions/figure-labels.ts';
import { findFigures } from '../regions/figures.ts';
import type { FormulaRegion } from '../regions/formula-regions.ts';
import type { PageRegions } from '../regions/index.ts';
import type { PageIndex } from '../regions/page-index.ts';
import { readsRightToLeft } from '../text/direction.ts';
import { findTextFlows } from '../text/reading-order.ts';
import type { TextLayer, TextRange } from '../text/text-layer.ts';
import { createFloat, type Float, type LayoutNode } from './block-builder.ts';
import { type BodyTextStyle, findBodyStyle } from './body-style.ts';
import { findDots } from './bullets.ts';
import { orderWithFormulas } from './kinds/formulas.ts';
import { classifyNodes } from './kinds/index.ts';
import { extractPseudocode } from './kinds/pseudocode.ts';
import { splitRunInHeadings } from './kinds/run-in-headings.ts';
import { groupLines } from './paragraphs.ts';
import { type StyledLine, styleLines } from './styled-line.ts';

export interface PageLayout {
  /** For each layer. Text that runs in another direction follows the main text. */
  flows: LayoutNode[][];
  body: BodyTextStyle;
}

/** Sideways text this short and this close to a figure is one of its labels, such as the name of an axis. */
const MAX_AXIS_LABEL_DISTANCE_EM = 3;
const MAX_AXIS_LABEL_LENGTH = 60;

export function layOutPage({ page, tables, formulas, freePhrases }: PageRegions): PageLayout {
  const { layer: main, em } = page.layers[0].text;
  const ranges = freePhrases.map((phrases) => phrases.map((phrase) => phrase.range));
  const tableBoxes = tables.map(({ table }) => main.frame.fromPage(table));
  for (const { box, layer } of formulas) if (layer === main) tableBoxes.push(box);
  const figures = findFigures(page.content.model, main.frame, ranges[0], tableBoxes, em);
  if (figures.length > 0) {
    for (const range of ranges.slice(1).flat()) findLabelledFigure(range, figures, main, em)?.labels.push(range);
  }
  const labels = new Set(figures.flatMap((figure) => figure.labels));

  let body: BodyTextStyle | null = null;
  const flows: LayoutNode[][] = [];
  for (let index = 0; index < page.layers.length; index++) {
    const { layer } = page.layers[index].text;
    const floats: Float[] = [];
    for (const found of tables) {
      // A table that a strategy found on a page with no text has a frame of its own.
      const isInFlow = found.layer.frame.angle === layer.frame.angle;
      if (
        isInFlow ||
        (index === 0 && page.layers.every(({ text }) => text.layer.frame.angle !== found.layer.frame.angle))
      ) {
        floats.push(createFloat(layer.frame.fromPage(found.table), found, null));
      }
    }
    if (index === 0) for (const figure of figures) floats.push(createFloat(figure, null, figure));
    const textFlows = orderText(
      page,
      layer,
      labels.size > 0 ? ranges[index].filter((range) => !labels.has(range)) : ranges[index],
      floats,
      formulas,
    );
    body ??= findBodyStyle(
      textFlows.filter((flow) => Array.isArray(flow)),
      em,
    );
    flows.push(
      classifyNodes(
        splitRunInHeadings(groupLines(textFlows, body), body, page.content.uriLinks),
        body,
        page.content.tags,
        layer.frame.height,
        index === 0,
      ),
    );
  }
  return { flows, body: body as BodyTextStyle };
}

function findLabelledFigure(
  range: TextRange,
  figures: readonly Figure[],
  main: TextLayer,
  em: number,
): Figure | undefined {
  if (range.length > MAX_AXIS_LABEL_LENGTH) return undefined;
  const box = growBox(main.frame.fromPage(range.layer.frame.toPage(range)), MAX_AXIS_LABEL_DISTANCE_EM * em);
  return figures.find((figure) => intersects(figure, box));
}

/** Runs of lines that are read from the top down, and the floats between them. */
function orderText(
  { content }: PageIndex,
  layer: TextLayer,
  ranges: readonly TextRange[],
  floats: readonly Float[],
  formulas: readonly FormulaRegion[],
): (StyledLine[] | LayoutNode)[] {
  const rightToLeft = readsRightToLeft(layer.phrases);
  const setting = { links: content.uriLinks, dots: findDots(content.model, layer.frame), rightToLeft };
  const flows = orderWithFormulas(layer, ranges, formulas, (all) => findTextFlows(all, floats, rightToLeft, content));
  const styled = flows.map((flow) => {
    if (typeof flow === 'number') return floats[flow];
    return Array.isArray(flow) ? styleLines(flow, setting) : flow;
  });
  return extractPseudocode(styled, (rows) => styleLines(rows, setting));
}
