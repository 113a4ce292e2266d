// A small typesetter that writes PDF operators in the standard 14 fonts, and knows the box of every block and cell.
import { TestPdf } from '../../../test/support/pdf.ts';
import { createDocument } from '../content/document.mjs';
import { createText } from '../content/elements.mjs';
import { Truth } from '../truth.mjs';
import { Canvas } from './canvas.mjs';
import { layoutStack } from './elements.mjs';

const LANGUAGES = { en: 16, fr: 1, de: 1 };
const GENRE_WEIGHTS = { article: 8, report: 6, manual: 3, business: 2.5, magazine: 1.5, legal: 1, slides: 1 };
/** Consecutive groups that may fail to fit before a column is closed. */
const MAX_FAILURE_COUNT = 3;

/** The ways in which programs differ when they draw the same page. */
function pickTraits(random, style) {
  const isPadded = style.font.family === 'mono' && random.chance(0.7);
  const spacing = isPadded ? 'spaces' : random.pickKey({ spaces: 5, kerned: 3, positioned: 1.5 });
  return {
    isPadded,
    spacing,
    joinsLines: isPadded || random.chance(0.4),
    hasTrailingSpaces: spacing === 'spaces' && random.chance(0.35),
    blockOrder: random.pickKey({ natural: 12, shuffled: 2, line: 1.5 }),
    artifactOrder: random.pick(['first', 'last', 'natural']),
    cellOrder: random.pickKey({ cell: 10, line: 4, column: 1.2, headersLast: 1 }),
    fillMode: random.pick(['cell', 'cell', 'row', 'line']),
    hasFilledRules: random.chance(0.5),
    hasSegmentedRules: random.chance(0.45),
    rulePadding: random.pick([0.1, random.float(0.1, 0.8)]),
    trimRatio: random.float(0.4, 1),
    signInsetEm: random.pick([0, 0, random.float(0, 1.5)]),
    leader: random.pick(['.', '. ']),
  };
}

/** Fills one column from `queue` and `plan`, and leaves in `queue` the groups that belong to the next column. */
function fillColumn(context, plan, queue, frame) {
  const stacks = [];
  const deferred = [];
  for (
    let top = frame.top, failureCount = 0;
    failureCount < MAX_FAILURE_COUNT && frame.bottom - top > 2 * context.style.font.size;
  ) {
    const group = queue.shift() ?? (deferred.length > 0 ? plan.createFiller() : plan.createGroup());
    const stack = layoutStack(context, group, { ...frame, top });
    if (!stack) {
      failureCount++;
      const keepsOrder = group.some(({ kind, continues }) => kind === 'heading' || continues);
      if (stacks.length > 0 && (keepsOrder || deferred.length === 0)) deferred.push(group);
      if (stacks.length > 0 && keepsOrder) break;
      continue;
    }
    stacks.push(stack);
    top = stack.bottom;
    if (stack.remainder.length > 0) {
      deferred.unshift(stack.remainder);
      break;
    }
  }
  queue.unshift(...deferred);
  return stacks;
}

function layoutLineNumbers(context, firstNumber, stacks) {
  const { page, font } = context.style;
  const lines = stacks
    .filter(({ elements }) => elements.every(({ type }) => type === 'text'))
    .flatMap(({ canvas }) => canvas.textGroups.flat());
  return [...new Set(lines.map(({ y }) => y))].map((y, index) => {
    const element = createText('page-header', String(firstNumber + index), {
      role: 'line-number',
      align: 'right',
      scale: 0.85,
      leading: 1,
    });
    return layoutStack(context, [element], {
      left: 0,
      width: page.left - font.size,
      top: y - font.size * 0.85 * 0.78,
      bottom: Infinity,
    });
  });
}

/** Rotated text that repeats on every page: a diagonal watermark, or a stamp along the left edge. */
function createStamp(random, { page }) {
  const shapes = {
    watermark: {
      text: random.pick(['DRAFT', 'CONFIDENTIAL', 'SAMPLE COPY']),
      x: page.width / 2,
      y: page.height / 2,
      size: random.float(40, 64),
      angle: 45,
      color: [0.85, 0.85, 0.85],
    },
    'page-header': {
      text: `Downloaded from example.org/${random.integer(1e4, 1e7)} on 12 May 2024`,
      x: 16,
      y: page.height / 2,
      size: random.float(7, 13),
      angle: 90,
    },
  };
  const kind = random.pick(Object.keys(shapes));
  return {
    type: 'drawing',
    kind,
    role: 'stamp',
    width: page.width,
    height: 0,
    before: 0,
    after: 0,
    shapes: [{ ...shapes[kind], align: 'center' }],
  };
}

/** Returns the stacks of one page in reading order, as `{ header, body, footer }`. */
function layoutPage(context, plan, queue, isLast) {
  const { page, columns, font } = context.style;
  const layoutWide = (elements, top, bottom = Infinity) =>
    layoutStack(context, elements, { left: page.left, width: page.textWidth, top, bottom });
  const layoutAbove = (elements, bottom, maxHeight) => {
    const height = layoutWide(elements, 0, maxHeight)?.bottom;
    return height === undefined
      ? null
      : Object.assign(layoutWide(elements, bottom - height, bottom + 0.1) ?? layoutWide([], bottom), {
          top: bottom - height,
        });
  };
  const height = page.bottom - page.top;
  const header = layoutAbove(plan.header, page.top - context.artifactGap, page.top - context.artifactGap - 6);
  const top = layoutWide(plan.top, page.top, page.bottom - height * 0.1);
  const columnTop = top?.bottom ?? page.top;
  const bottom = layoutAbove(plan.bottom, page.bottom, (page.bottom - columnTop) * 0.65);
  const columnBottom = columnTop + ((bottom?.top ?? page.bottom) - columnTop) * plan.fillRatio;
  const body = [top];
  for (let index = 0; index < columns.count; index++) {
    const left = page.left + index * (columns.width + columns.gap);
    const stacks = fillColumn(context, plan, queue, {
      left,
      width: columns.width,
      top: columnTop,
      bottom: columnBottom,
      canContinue: !isLast || index < columns.count - 1,
    });
    if (index > 0 && columns.hasRule)
      stacks[0]?.canvas.addRule([left - columns.gap / 2, columnTop, left - columns.gap / 2, columnBottom - font.size]);
    body.push(...stacks);
  }
  const footer = layoutWide(plan.footer, page.bottom + context.artifactGap, page.height - 6);
  return { header: header ? [header] : [], body: [...body, bottom].filter(Boolean), footer: footer ? [footer] : [] };
}

/** Returns `{ bytes, truth, pageCount }`. */
export function generateDocument(random, { corpusTables } = {}) {
  const { style, planPage } = createDocument(random, {
    languages: LANGUAGES,
    genreWeights: GENRE_WEIGHTS,
    corpusTables,
  });
  const traits = pickTraits(random, style);
  const context = { random, style, traits, artifactGap: random.float(8, style.page.top - 30) };
  const { width, height, left, top, bottom } = style.page;
  const [pdf, truth, queue] = [new TestPdf({ compress: true }), new Truth(), []];
  const stamp = !style.hasLineNumbers && random.chance(0.05) && createStamp(random, style);
  const pageCount = random.integer(1, 6);
  for (let pageIndex = 0; pageIndex < pageCount; pageIndex++) {
    const { header, body, footer } = layoutPage(context, planPage(pageIndex), queue, pageIndex === pageCount - 1);
    if (style.hasLineNumbers)
      header.push(...layoutLineNumbers(context, style.genre === 'legal' ? 1 : 1 + pageIndex * 40, body));
    if (stamp) header.unshift(layoutStack(context, [stamp], { left: 0, top: 0, width, bottom: height }));
    const canvas = new Canvas();
    if (style.background) canvas.addFill([0, 0, width, height], style.background);
    if (style.isPageFramed) canvas.addFrame([left - 6, top - 4, width - left + 6, bottom + 4]);
    const drawingOrder = {
      first: [header, footer, body],
      last: [body, header, footer],
      natural: [header, body, footer],
    }[traits.artifactOrder];
    for (const stack of drawingOrder.flat()) canvas.append(stack.canvas);
    truth.addElements(
      pageIndex + 1,
      [...header, ...body, ...footer].flatMap(({ elements }) => elements),
      canvas.boxes,
    );
    pdf.page({ width, height }).raw(canvas.toOperators(random, style, traits));
  }
  return { bytes: pdf.bytes(), truth, pageCount };
}
