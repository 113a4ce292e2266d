// A drop cap or a raised initial is the first letter of a paragraph, in much larger type than the rest of its word.

import { SPACE } from '../../model/characters.ts';
import { isShown, type PageModel, type Run } from '../../model/page.ts';
import { copyGlyphs, copyPageModel, copyRun } from '../../model/page-copies.ts';

/** A cap that spans two lines is about 2.7 times the size of their text, and a raised initial about twice. */
const MIN_SIZE_RATIO = 1.9;
const MAX_INITIAL_GLYPHS = 4;
/** Bounds the work on a page of large letters, since each candidate is compared with every run. */
const MAX_CANDIDATES = 64;
/** One capital or ideograph, with an opening quotation mark before it or an apostrophe after it. */
const isInitial = (text: string): boolean => /^[\p{Pi}"'„¿¡]?[\p{Lu}\p{sc=Han}\p{sc=Hiragana}]['’]? ?$/u.test(text);
/** The rest of a word: in lower case, in capitals or small capitals, or in a script without case. */
const isWordRemainder = (text: string): boolean => /^(?:['’]?[\p{Ll}\p{Lo}]|\p{Lu}(?!\p{Ll}))/u.test(text);
/** Shorter text beside a large letter is a label, as in a figure with lettered panels. */
const MIN_LINE_GLYPHS = 12;
/** In ems of the initial: the first line may be kerned under its advance, and a capital is about this high. */
const MAX_OVERLAP_EM = 0.35;
const CAP_HEIGHT_EM = 0.7;
/** The following are in ems of the body text. */
const MAX_GAP_EM = 1.5;
const MAX_RAISED_GAP_EM = 0.14;
const SAME_LINE_EM = 0.3;
const MAX_BASELINE_OFFSET_EM = 0.8;
const SPACE_EM = 0.2;

/**
 * Returns `model` if it has no initial. Otherwise returns a copy in which each initial has the style, size and baseline
 * of its first line, and extends to that line's first glyph, so that it reads as part of its word.
 */
export function inlineInitials(model: PageModel): PageModel {
  const { runs } = model;
  let inlined = model;
  for (let index = 0, candidateCount = 0; index < runs.length && candidateCount < MAX_CANDIDATES; index++) {
    const run = runs[index];
    if (run.end - run.first > MAX_INITIAL_GLYPHS) continue;
    const neighbourSize = Math.min(runs[Math.max(index - 1, 0)].size, runs[Math.min(index + 1, runs.length - 1)].size);
    if (run.size < MIN_SIZE_RATIO * neighbourSize) continue;
    const text = String.fromCodePoint(...model.glyphs.code.subarray(run.first, run.end)).trimStart();
    const first = run.end - text.length;
    if (!isInitial(text) || !isShown(model.glyphs.flags[first])) continue;
    candidateCount++;
    const lines = findLinesBeside(model, run, model.glyphs.stop[first + text.trimEnd().length - 1]);
    if (!startsParagraph(run, text, lines)) continue;
    if (inlined === model) {
      const { start, stop } = model.glyphs;
      const glyphs = copyGlyphs(model.glyphs, { start: start.slice(), stop: stop.slice() });
      inlined = copyPageModel(model, { runs: runs.slice(), glyphs });
    }
    inlineInitial(inlined, index, text, lines[0], isWholeWord(text, lines) || precedesKnownWord(model, text, lines[0]));
  }
  return inlined;
}

interface LineStart {
  run: Run;
  x: number;
  /** The distance in ems from the initial's advance. */
  gap: number;
  /** At most MIN_LINE_GLYPHS + 1 characters. */
  text: string;
}

/** The lines of smaller text that start just after `right`, within the height of `initial`, from top to bottom. */
function findLinesBeside(model: PageModel, initial: Run, right: number): LineStart[] {
  const { runs, glyphs } = model;
  const lines: LineStart[] = [];
  for (const [index, run] of runs.entries()) {
    const x = glyphs.start[run.first];
    const rise = initial.baseline - run.baseline;
    if (run.frame !== initial.frame || initial.size < MIN_SIZE_RATIO * run.size) continue;
    if (rise < -MAX_BASELINE_OFFSET_EM * run.size || rise > initial.size - run.size / 2) continue;
    if (x < right - MAX_OVERLAP_EM * initial.size || x > right + MAX_GAP_EM * run.size) continue;
    const previous = runs[index - 1];
    const continuesLine =
      index > 0 && previous !== initial && isOnLine(previous, run) && Math.abs(x - previous.right) < run.size;
    if (continuesLine || !isShown(glyphs.flags[run.first])) continue;
    const line = { run, x, gap: (x - right) / run.size, text: readLineStart(model, run) };
    // A line that high may be the end of the previous paragraph.
    if (rise <= CAP_HEIGHT_EM * initial.size || isWordRemainder(line.text)) lines.push(line);
  }
  return lines.sort((a, b) => (isOnLine(a.run, b.run) ? a.x - b.x : a.run.baseline - b.run.baseline));
}

const isOnLine = (a: Run, b: Run): boolean => Math.abs(a.baseline - b.baseline) < SAME_LINE_EM * b.size;

function readLineStart({ runs, glyphs }: PageModel, run: Run): string {
  const limit = Math.min(glyphs.count, run.first + MIN_LINE_GLYPHS + 1);
  let end = run.first;
  while (end < limit && isOnLine(runs[glyphs.run[end]], run)) end++;
  return String.fromCodePoint(...glyphs.code.subarray(run.first, end));
}

function startsParagraph(initial: Run, text: string, lines: readonly LineStart[]): boolean {
  if (lines.length === 0 || lines[0].text.length < MIN_LINE_GLYPHS) return false;
  const [first] = lines;
  const last = lines[lines.length - 1];
  if (isOnLine(initial, first.run)) return first.gap < MAX_RAISED_GAP_EM && isWordRemainder(first.text);
  // The entries of an index start with the letter beside them.
  if (lines.length > 1 && lines.every((line) => line.text[0].toUpperCase() === text[0])) return false;
  const isDropped = initial.baseline - first.run.baseline > MAX_BASELINE_OFFSET_EM * first.run.size;
  const isOnlyLine = isOnLine(first.run, last.run);
  if (!isDropped || (isOnlyLine && !/^\p{Ll}/u.test(first.text))) return false;
  return isWordRemainder(first.text) || (/^[AIO]/.test(text) && isWholeWord(text, lines));
}

/** An initial that is a word is followed by a drawn space, or its first line is indented further than the others. */
function isWholeWord(text: string, [first, ...others]: readonly LineStart[]): boolean {
  const below = others.find(({ run }) => !isOnLine(run, first.run));
  const isIndented = below !== undefined && first.gap - below.gap > SPACE_EM && /^[AEIOUYÀÉ]$/.test(text);
  return text.endsWith(' ') || first.text.charCodeAt(0) === SPACE || isIndented;
}

/** Browsers drop the space after an initial. True if the page uses the next letters as a word, and never joined to it. */
function precedesKnownWord({ glyphs }: PageModel, text: string, line: LineStart): boolean {
  const next = /^[a-z]{3,}(?= )/.exec(line.text)?.[0];
  if (next === undefined || !/^[AIO]$/.test(text)) return false;
  const pageText = Array.from(glyphs.code, (code) => String.fromCodePoint(code)).join('');
  return new RegExp(` ${next}s?\\b`).test(pageText) && !pageText.includes(` ${text.toLowerCase()}${next}`);
}

function inlineInitial(
  { runs, glyphs }: PageModel,
  index: number,
  text: string,
  { run: body, x }: LineStart,
  isWord: boolean,
): void {
  const { end } = runs[index];
  const first = end - text.length;
  const left = glyphs.start[first];
  const letterEnd = first + text.trimEnd().length;
  const hasGap = isWord && glyphs.code[body.first] !== SPACE;
  const right = hasGap ? x - SPACE_EM * body.size : x;
  const advance = (right - left) / (letterEnd - first);
  for (let glyph = first; glyph < end; glyph++) {
    glyphs.start[glyph] = left + (glyph - first) * advance;
    glyphs.stop[glyph] = glyph < letterEnd ? glyphs.start[glyph] + advance : x;
  }
  runs[index] = copyRun(body, { first, end, left, right: x });
}
