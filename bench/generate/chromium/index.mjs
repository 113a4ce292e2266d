// Documents printed by Chromium, some of them tagged. Needs `chromium` and `npm ci --prefix integration`.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { createDocument } from '../content/document.mjs';
import { listGroups, planCandidates } from '../page-candidates.mjs';
import { mergeBoxes, Truth } from '../truth.mjs';
import { formatColor, formatElements, formatLength } from './html.mjs';

const STYLE_SHEET = readFileSync(join(import.meta.dirname, 'page.css'), 'utf8');
const POINTS_PER_PIXEL = 0.75;
const TAGGED_RATIO = 0.3;
const LANGUAGES = { en: 11, fr: 2, de: 1.5, ja: 2, zh: 2, ar: 0.9, he: 0.6 };
const GENRE_WEIGHTS = { article: 3, report: 10, manual: 3, business: 3.5, magazine: 0.7, legal: 0.7, slides: 1 };
/** A serif face, a sans face, and their width relative to Times and Helvetica. */
const LATIN_FONTS = [
  ['Liberation Serif', 'Liberation Sans', 1],
  ['Liberation Serif', 'Liberation Sans', 1],
  ['Caladea', 'Carlito', 1.05],
  ['Noto Serif', 'Noto Sans', 1.15],
  ['DejaVu Serif', 'DejaVu Sans', 1.25],
  ['Liberation Serif', 'Liberation Sans Narrow', 1],
];
const SCRIPT_FONTS = {
  ja: ['Noto Serif CJK JP', 'Noto Sans CJK JP', 1.05],
  zh: ['Noto Serif CJK SC', 'Noto Sans CJK SC', 1.05],
  ar: ['Noto Naskh Arabic', 'Noto Sans Arabic', 1.05],
  he: ['Noto Serif Hebrew', 'Noto Sans Hebrew', 1.1],
};

const { chromium } = createRequire(new URL('../../../integration/', import.meta.url))('playwright-core');
const executablePath = execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
const browser = await chromium.launch({ executablePath, args: ['--font-render-hinting=none'] });
const tab = await browser.newPage();

export const close = () => browser.close();

function formatPage(context, plan) {
  const { page, columns, background } = context.style;
  const formatStack = (name, groups, { left = page.left, width = page.textWidth, ...edges }) => {
    const position = Object.entries(edges).map(([edge, points]) => `${edge}:${formatLength(points)}`);
    const content = groups.map(
      (group) => `<div ${context.register(group, 'group')}>${formatElements(context, group, width)}</div>`,
    );
    return `<div class="stack ${name}" style="inset-inline-start:${formatLength(left)};width:${formatLength(width)};${position.join(';')}">${content.join('')}</div>`;
  };
  return [
    `<div class="page" data-fill-ratio="${plan.fillRatio}" style="width:${page.width}pt;height:${page.height}pt;${background ? `background:${formatColor(background)}` : ''}">`,
    formatStack('margin', [plan.header], { bottom: page.height - page.top + 10 }),
    formatStack('top', [plan.top], { top: page.top }),
    ...plan.columns.map((groups, index) =>
      formatStack('column', groups, { left: page.left + index * (columns.width + columns.gap), width: columns.width }),
    ),
    formatStack('bottom', [plan.bottom], { bottom: page.height - page.bottom }),
    formatStack('margin', [plan.footer], { top: page.bottom + 12 }),
    '</div>',
  ].join('');
}

/** Runs in the browser. Removes the groups that do not fit, and returns the text rectangles of each item that remains. */
function fitPages({ marginHeight, textHeight }) {
  const overflows = (node) => node.scrollWidth > node.clientWidth + 4;
  const fitStack = (stack, maxHeight) => {
    let height = 0;
    const rejected = [...stack.children].filter((group) => {
      if (height + group.offsetHeight > maxHeight || [group, ...group.querySelectorAll('.bounded')].some(overflows))
        return true;
      height += group.offsetHeight;
      return false;
    });
    for (const group of rejected) group.remove();
    return height;
  };
  for (const page of document.querySelectorAll('.page')) {
    for (const stack of page.querySelectorAll('.margin')) fitStack(stack, marginHeight - 20);
    const topHeight = fitStack(page.querySelector('.top'), textHeight);
    const bottomHeight = fitStack(page.querySelector('.bottom'), (textHeight - topHeight) * 0.65);
    for (const stack of page.querySelectorAll('.column')) {
      stack.style.top = `${marginHeight + topHeight}px`;
      fitStack(stack, (textHeight - topHeight - bottomHeight) * page.dataset.fillRatio);
    }
  }
  const range = document.createRange();
  const getTextRects = (node) => {
    if (node.nodeType !== Node.TEXT_NODE) return [...node.childNodes].flatMap(getTextRects);
    range.selectNodeContents(node);
    return [...range.getClientRects()];
  };
  const items = Array.from(document.querySelectorAll('[data-item]'), (node) => {
    const { x, y } = node.closest('.page').getBoundingClientRect();
    return [
      node.dataset.item,
      getTextRects(node).map(({ left, top, right, bottom }) => [left - x, top - y, right - x, bottom - y]),
    ];
  });
  for (const leader of document.querySelectorAll('.leader:not([data-leader=""])')) {
    leader.textContent = leader.dataset.leader;
    leader.textContent = leader.dataset.leader.repeat(
      Math.max(0, leader.offsetWidth / getTextRects(leader).reduce((total, { width }) => total + width, 0) - 1),
    );
  }
  return { items, groupIds: Array.from(document.querySelectorAll('[data-group]'), (node) => node.dataset.group) };
}

/** Returns `{ bytes, truth, pageCount }`. */
export async function generateDocument(random, { corpusTables }) {
  const content = createDocument(random, { languages: LANGUAGES, genreWeights: GENRE_WEIGHTS, corpusTables });
  const { style } = content;
  const { page } = style;
  const [serif, sans, stretch] = SCRIPT_FONTS[style.language] ?? random.pick(LATIN_FONTS);
  style.font.stretch = stretch;
  const registered = [];
  const context = {
    style,
    isCollapsed: random.chance(0.7),
    register: (item, name = 'item') => `data-${name}="${registered.push(item) - 1}"`,
  };
  const plans = random.repeat(3, 7, (pageIndex) => planCandidates(content, pageIndex));
  const fonts = `--serif:'${serif}','Liberation Serif';--sans:'${sans}','Liberation Sans';--mono:'Liberation Mono','${sans}'`;
  await tab.setContent(`<!doctype html><html lang="${style.language}" dir="${style.isRightToLeft ? 'rtl' : 'ltr'}" style="${fonts}"><meta charset="utf-8">
<style>@page { size: ${page.width}pt ${page.height}pt; margin: 0 } ${STYLE_SHEET}</style>${plans.map((plan) => formatPage(context, plan)).join('')}`);
  const { items, groupIds } = await tab.evaluate(fitPages, {
    marginHeight: page.top / POINTS_PER_PIXEL,
    textHeight: (page.bottom - page.top) / POINTS_PER_PIXEL,
  });
  const boxes = new Map(
    items
      .filter(([, rects]) => rects.length > 0)
      .map(([id, rects]) => [registered[id], mergeBoxes(rects).map((pixels) => pixels * POINTS_PER_PIXEL)]),
  );
  const accepted = new Set(groupIds.map((id) => registered[id]));
  const truth = new Truth();
  for (const [index, plan] of plans.entries())
    truth.addElements(
      index + 1,
      listGroups(plan)
        .filter((group) => accepted.has(group))
        .flat(),
      boxes,
    );
  return {
    bytes: await tab.pdf({ tagged: random.chance(TAGGED_RATIO), printBackground: true, preferCSSPageSize: true }),
    truth,
    pageCount: plans.length,
  };
}
