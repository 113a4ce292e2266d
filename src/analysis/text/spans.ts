import type { Link } from '../../model/annotation.ts';
import { type Box, getCentreY, roundPoints } from '../../model/box.ts';
import { SPACE } from '../../model/characters.ts';
import type { PageFormulas } from '../../model/formula.ts';
import { type Run, toHexColor } from '../../model/page.ts';
import type { Span } from '../../model/text.ts';
import { BoxIndex } from '../graphics/box-index.ts';
import { getScript } from './scripts.ts';
import { NO_GLYPH, type TextRange } from './text-layer.ts';
import type { TracedLine } from './traced-line.ts';

const SAME_SIZE_PT = 0.05;
/** Bounds the work on a page that is paved with links. */
const MAX_LINKS_IN_LINE = 100;

export const NO_LINKS: readonly Link[] = [];

/** A line's spans. A space belongs to the span before it. `main` is the line's range with the largest type. */
export function buildSpans(
  line: TracedLine,
  main: TextRange,
  box: Box,
  pageLinks: readonly Link[],
  pageFormulas: PageFormulas | null,
): Span[] {
  const formulas = pageFormulas !== null && hasFormula(line, pageFormulas) ? pageFormulas : null;
  const links = pageLinks.length > 0 ? findLinksAlong(line, box, pageLinks) : NO_LINKS;
  const run = line.onlyRun;
  if (run && links.length === 0 && formulas === null)
    return [toSpan(line.text, box, run, getScript(run, main.x0, main), null)];
  return splitAtChanges(line, main, box, links, formulas);
}

/** The first run outside a formula. A word processor enlarges a radical or an operator, which then is the main run. */
function findProseRun({ text, glyphs, offset, layer: { model } }: TracedLine, formulas: PageFormulas): Run | null {
  for (let index = offset; index < offset + text.length; index++)
    if (formulas.inlineIndexes[glyphs[index]] < 0) return model.runs[model.glyphs.run[glyphs[index]]];
  return null;
}

function splitAtChanges(
  line: TracedLine,
  main: TextRange,
  box: Box,
  links: readonly Link[],
  formulas: PageFormulas | null,
): Span[] {
  const { text, glyphs, offset, layer } = line;
  const { start, stop, run: getRun, code } = layer.model.glyphs;
  const hasLinks = links.length > 0;
  const changesInRun = hasLinks || formulas !== null;
  const spans: Span[] = [];
  let from = 0;
  let run = line.runAt(0);
  let script: Span['script'] = null;
  let link: string | null = null;
  let current = -1;
  let formula = -1;
  const reference = formulas !== null && main.run.style.font.math === 'symbol' ? findProseRun(line, formulas) : null;
  for (let index = 0; index < text.length; index++) {
    const glyph = glyphs[offset + index];
    if (glyph === NO_GLYPH || (getRun[glyph] === current && !changesInRun) || code[glyph] === SPACE) continue;
    const nextLink = hasLinks ? findUriAt(links, (start[glyph] + stop[glyph]) / 2) : null;
    const nextFormula = formulas === null ? -1 : formulas.inlineIndexes[glyph];
    if (getRun[glyph] === current && nextLink === link && nextFormula === formula) continue;
    current = getRun[glyph];
    const nextRun = layer.model.runs[current];
    const nextScript = getScript(nextRun, start[glyph], reference ?? main);
    if (index > 0) {
      if (nextScript === script && nextLink === link && nextFormula === formula && haveSameStyle(run, nextRun))
        continue;
      spans.push(toSpan(text.slice(from, index), line.getBox(from, index), run, script, link));
    }
    from = index;
    run = nextRun;
    script = nextScript;
    link = nextLink;
    formula = nextFormula;
  }
  spans.push(toSpan(text.slice(from), from === 0 ? box : line.getBox(from, text.length), run, script, link));
  if (formulas !== null) markFormulas(spans, line, formulas);
  // A list that grew by pushing keeps spare room, and results hold many of these.
  return spans.slice();
}

function hasFormula({ text, glyphs, offset }: TracedLine, { inlineIndexes }: PageFormulas): boolean {
  for (let i = offset; i < offset + text.length; i++)
    if (glyphs[i] !== NO_GLYPH && inlineIndexes[glyphs[i]] >= 0) return true;
  return false;
}

function includesGlyph(glyphs: Int32Array, start: number, end: number, glyph: number): boolean {
  for (let i = start; i < end; i++) if (glyphs[i] === glyph) return true;
  return false;
}

/** Sets `latex` and `linearText` on those of `spans` that are in an inline formula. */
function markFormulas(spans: readonly Span[], { glyphs, offset }: TracedLine, formulas: PageFormulas): void {
  let start = offset;
  for (const span of spans) {
    const end = start + span.text.length;
    const index = formulas.inlineIndexes[glyphs[start]];
    if (index >= 0) {
      const { latex, linearText, firstGlyph } = formulas.inline[index];
      const isFirst = includesGlyph(glyphs, start, end, firstGlyph);
      span.latex = isFirst ? latex : '';
      if (linearText) span.linearText = isFirst ? linearText : '';
    }
    start = end;
  }
}

/** By a page's list of links. */
const linkIndexes = new WeakMap<readonly Link[], BoxIndex<Link>>();

export const getLinkIndex = (links: readonly Link[]): BoxIndex<Link> =>
  linkIndexes.getOrInsertComputed(links, () => new BoxIndex(links));

/** The links over the middle of a line, whose box is on the page. They come back in its frame. */
function findLinksAlong({ layer: { frame } }: TracedLine, box: Box, links: readonly Link[]): readonly Link[] {
  const touching = getLinkIndex(links).within(box);
  if (touching.length === 0) return NO_LINKS;
  const middle = getCentreY(frame.fromPage(box));
  const along: Link[] = [];
  for (const link of touching) {
    const framed = frame.angle === 0 ? link : { ...link, ...frame.fromPage(link) };
    // The box around a slanted line is no guide to where its middle is.
    const isAlong = frame.angle % 90 !== 0 || (framed.top <= middle && middle <= framed.bottom);
    if (isAlong && along.push(framed) === MAX_LINKS_IN_LINE) break;
  }
  return along;
}

function findUriAt(links: readonly Link[], x: number): string | null {
  for (const link of links) if (link.x0 <= x && x <= link.x1) return link.uri;
  return null;
}

const haveSameStyle = (a: Run, b: Run): boolean =>
  a.style.font.name === b.style.font.name &&
  a.style.color === b.style.color &&
  isBold(a) === isBold(b) &&
  a.style.strikethrough === b.style.strikethrough &&
  Math.abs(a.size - b.size) < SAME_SIZE_PT;

const FILL_AND_STROKE = 2;

/** Stroking filled text is how producers embolden a font that has no bold. */
export const isBold = ({ style }: Run): boolean => style.font.bold || style.renderMode === FILL_AND_STROKE;

export function toSpan(text: string, box: Box, run: Run, script: Span['script'], link: string | null): Span {
  const { font, color } = run.style;
  const span: Span = {
    text,
    x0: box.x0,
    top: box.top,
    x1: box.x1,
    bottom: box.bottom,
    font: font.name,
    size: roundPoints(run.size),
    bold: isBold(run),
    italic: font.italic,
    monospace: font.monospace,
    color: toHexColor(color),
    script,
  };
  if (link !== null) span.link = link;
  if (run.style.strikethrough) span.strikethrough = true;
  return span;
}
