import { decodeUtf16 } from '#platform/utf16';
import { isDigit, isRightToLeft, isUnspaced, SOFT_HYPHEN, SPACE } from '../../model/characters.ts';
import { FORCED_SPACE, UNDER_ACCENT } from '../../model/formula.ts';
import { enlargeArray } from '../../model/growable.ts';
import { type Glyphs, getBaselineAt, getHiddenFlag, type Run, UNMAPPED } from '../../model/page.ts';
import { CIRCLE, composeAccent, isAccentGlyph, isCombiningMark } from './accents.ts';
import { closeLetterSpacing, MIN_LETTERS } from './letter-spacing.ts';
import { convertRaisedDigits } from './scripts.ts';
import { isStrikeBoundary } from './strikethrough.ts';
import { getSharedEm, LARGER_TYPE_RATIO, NO_GLYPH, type TextLayer, TextRange } from './text-layer.ts';

export interface WordOptions {
  /** Points. A wider gap ends a word. By default it follows the font size. */
  xTolerance?: number;
  /** Points. Characters whose baselines differ by more are on different lines. By default it follows the font size. */
  yTolerance?: number;
}

/** Kerns and italic corrections stay under this; the tightest justified space is about 0.17. */
const WORD_GAP_EM = 0.14;
/** Justification spreads ideographs, which have no spaces between them. */
const IDEOGRAPH_GAP_EM = 0.6;
/** Wider than a monospaced or justified space, narrower than a gutter. */
const PHRASE_GAP_EM = 0.75;
const TRACKED_SPACE_EM = 1.4;
/** A drawn space that leaves less of a gap than this is a kern or padding. */
const MIN_SPACE_EM = 0.04;
/** Kerning pulls a glyph back less than this; further back, it may be an overprint or a new start. */
const TIGHT_KERN_EM = 0.12;
/** A space this wide, or with no width, comes from a font with wrong widths, whose gaps mean nothing. */
const MAX_SPACE_EM = 0.9;
const SAME_BASELINE_EM = 0.36;
const SCRIPT_SHIFT_EM = 0.62;
/** How far the pen goes back to set a subscript under a superscript. */
const STACKED_SCRIPT_EM = 2.5;
/** A repeated glyph that moved less than this fraction of its width is fake bold. */
const OVERPRINT_WIDTH_RATIO = 0.35;
/** A shadow is offset by up to about 0.1 em. A subscript is at least 0.6 of its own size under a superscript. */
const MAX_OVERPRINT_SHIFT_EM = 0.4;

/** A mark that starts less than this after a glyph, with no other glyph under it, belongs to that glyph. */
const MAX_MARK_OFFSET_EM = 0.5;
const MAX_STACKED_MARKS = 4;

const HYPHEN = 0x2d;
const CARET = 0x5e;
const GRAVE = 0x60;
const TILDE = 0x7e;
const INITIAL_CHARACTERS = 16384;
/** No phrase is open: every glyph is then too far to the right to join one. */
const NOWHERE = -1e30;

let characters = new Uint16Array(INITIAL_CHARACTERS);
let glyphAt = new Int32Array(INITIAL_CHARACTERS);

/**
 * The one word builder. It takes glyphs in the order given, infers spaces, and cuts phrases at gaps and jumps.
 * Scanners share their buffers, so one runs to `finish` before the next starts.
 */
export class PhraseScanner {
  /** The scanner writes to `code` and `flags`, which are copies of the model's. */
  readonly glyphs: Glyphs;
  private readonly layer: TextLayer;
  private readonly xTolerance: number;
  private readonly yTolerance: number;
  private phrases: TextRange[] = [];
  private phrase: TextRange | null = null;
  /** The run of the open phrase's last glyph. */
  private run: Run | null = null;
  private length = 0;
  private right = NOWHERE;
  /** A drawn space that waits for a word to follow it. */
  private space = NO_GLYPH;
  private inferredSpaces = 0;
  private drawsSpaces = false;
  private hasScripts = false;

  constructor(layer: TextLayer, glyphs: Glyphs, { xTolerance = -1, yTolerance = -1 }: WordOptions) {
    this.layer = layer;
    this.glyphs = glyphs;
    this.xTolerance = xTolerance;
    this.yTolerance = yTolerance;
  }

  /** Adds the glyphs from `first` up to `end`, all of one run. */
  add(run: Run, first: number, end: number): void {
    this.reserve(3 * (end - first) + 1);
    const { code, start, stop, flags } = this.glyphs;
    const wordGap = this.wordGap(run.size);
    const tightKern = -TIGHT_KERN_EM * run.size;
    const spaceGap = MIN_SPACE_EM * run.size;
    const phraseGap = PHRASE_GAP_EM * run.size;
    const text = characters;
    const source = glyphAt;
    let glyph = first;
    while (glyph < end) {
      if (this.run === run && this.space === NO_GLYPH) {
        // Nearly every glyph is a plain character that follows on from the last, so this loop keeps to locals.
        let { length, right } = this;
        for (; glyph < end && flags[glyph] <= UNMAPPED; glyph++) {
          let character = code[glyph];
          let space = NO_GLYPH;
          if (character === SPACE) {
            if (glyph + 1 === end || flags[glyph + 1] > UNMAPPED) break;
            space = glyph;
            character = code[glyph + 1];
          }
          if (!isPlain(character)) break;
          const next = space === NO_GLYPH ? glyph : glyph + 1;
          const gap = start[next] - right;
          if (space !== NO_GLYPH || gap > wordGap) {
            if (gap > phraseGap || gap < spaceGap || (space === NO_GLYPH && character > TILDE)) break;
            if (space === NO_GLYPH) this.inferredSpaces++;
            else this.drawsSpaces = true;
            text[length] = SPACE;
            source[length++] = space;
          } else if (gap < tightKern) break;
          glyph = next;
          text[length] = character;
          source[length++] = glyph;
          right = stop[glyph];
        }
        this.length = length;
        this.right = right;
        if (glyph === end) return;
      }
      if (flags[glyph] <= UNMAPPED) this.addGlyph(run, glyph);
      glyph++;
    }
  }

  /** The phrases since the last call. */
  take(): TextRange[] {
    this.closePhrase();
    const { phrases } = this;
    this.phrases = [];
    return phrases;
  }

  /** The glyphs of a phrase that was taken, without its inferred spaces. */
  getGlyphs({ from, to }: TextRange): number[] {
    const found: number[] = [];
    for (let offset = from; offset < to; offset++) {
      const glyph = glyphAt[offset];
      if (glyph !== NO_GLYPH && (offset === from || glyph !== glyphAt[offset - 1])) found.push(glyph);
    }
    return found;
  }

  /** Gives the layer the characters that its phrases point into. */
  finish(): void {
    this.layer.characters = decodeUtf16(characters, this.length);
    this.layer.glyphAt = glyphAt.slice(0, this.length);
  }

  /** Whether text on these two baselines, in these two sizes, belongs to one line. */
  onOneLine(shift: number, sizeA: number, sizeB: number): boolean {
    if (this.yTolerance >= 0) return Math.abs(shift) <= this.yTolerance;
    return (
      Math.abs(shift) <= (differInSize(sizeA, sizeB) ? SCRIPT_SHIFT_EM : SAME_BASELINE_EM) * getSharedEm(sizeA, sizeB)
    );
  }

  phraseGap(em: number): number {
    return Math.max(PHRASE_GAP_EM * em, this.xTolerance);
  }

  private wordGap(em: number): number {
    return this.xTolerance >= 0 ? this.xTolerance : WORD_GAP_EM * em;
  }

  private addGlyph(run: Run, glyph: number): void {
    const { code, start, stop } = this.glyphs;
    if (code[glyph] === SPACE) {
      if (this.space === NO_GLYPH) this.space = glyph;
      return;
    }
    if (!isPlain(code[glyph]) && this.absorbs(glyph)) return;
    const isMark = isCombiningMark(code[glyph]);
    const x = isMark ? this.getMarkAnchor(run, glyph) : start[glyph];
    if (this.phrase !== null && !this.continuesPhrase(this.phrase, run, glyph, x, isMark)) this.closePhrase();
    if (this.phrase === null) {
      this.phrase = new TextRange(this.layer, this.length, this.length, x, stop[glyph], run);
    } else if (this.isOverprint(glyph)) {
      this.glyphs.flags[glyph] |= getHiddenFlag('overprint');
      return;
    } else {
      this.addSpaceBefore(run, glyph, x);
      if (run !== this.run) this.enterRun(this.phrase, run, start[glyph]);
    }
    this.run = run;
    this.space = NO_GLYPH;
    this.right = Math.max(this.right, isMark ? x + stop[glyph] - start[glyph] : stop[glyph]);
    if (
      this.layer.formulas?.joins[glyph] === UNDER_ACCENT &&
      this.length > this.phrase.from &&
      glyphAt[this.length - 1] === glyph - 1
    ) {
      this.length--;
      this.addCharacter(code[glyph], glyph);
      this.addCharacter(code[glyph - 1], glyph - 1);
    } else this.addCharacter(code[glyph], glyph);
    if (isMark && isRightToLeft(code[glyph])) this.moveMarkBeforeBase(this.phrase, run);
  }

  /** The x at which a combining mark counts for spacing. A mark is offset from its base, which is no gap. */
  private getMarkAnchor(run: Run, mark: number): number {
    const { code, start, stop, count } = this.glyphs;
    const x = start[mark];
    let base = mark + 1;
    while (base < count && base < mark + MAX_STACKED_MARKS && isCombiningMark(code[base])) base++;
    const isOverNext = base < count && x > start[base] - this.wordGap(run.size) && x < stop[base];
    if (isOverNext) return Math.min(x, start[base]);
    return this.space === NO_GLYPH && x - this.right < MAX_MARK_OFFSET_EM * run.size ? Math.min(x, this.right) : x;
  }

  /** Right-to-left text is reversed later, so a mark must precede its base even if it was drawn after it. */
  private moveMarkBeforeBase({ from }: TextRange, run: Run): void {
    const { code, start, stop } = this.glyphs;
    const offset = this.length - 1;
    const mark = glyphAt[offset];
    const base = offset > from ? glyphAt[offset - 1] : NO_GLYPH;
    if (run.style.mark?.properties.ActualText !== undefined) return;
    if (base === NO_GLYPH || !isRightToLeft(code[base]) || isCombiningMark(code[base])) return;
    // A mark's origin is near the left edge of its base, so one further right belongs to the next glyph.
    if (start[mark] + stop[mark] > start[base] + stop[base]) return;
    characters.subarray(offset - 1, offset + 1).reverse();
    glyphAt.subarray(offset - 1, offset + 1).reverse();
  }

  /** Deals with a glyph that may not be a character of its own, and says whether nothing is left of it. */
  private absorbs(glyph: number): boolean {
    const { glyphs } = this;
    const character = glyphs.code[glyph];
    if (isRightToLeft(character)) {
      this.layer.hasRightToLeft = true;
    } else if (character === SOFT_HYPHEN) {
      // One that is not drawn has no width, or the next glyph is drawn over it.
      const width = glyphs.stop[glyph] - glyphs.start[glyph];
      const isDrawn = width > 0 && !(Math.abs(glyphs.start[glyph + 1] - glyphs.start[glyph]) < width / 2);
      if (isDrawn) glyphs.code[glyph] = HYPHEN;
      else glyphs.flags[glyph] |= getHiddenFlag('invisible');
      return glyphs.code[glyph] === SOFT_HYPHEN;
    } else if (isAccentGlyph(glyphs, glyph)) {
      if (composeAccent(glyphs, glyph, glyph + 1)) return true;
      if (this.phrase === null || !composeAccent(glyphs, glyph, glyphAt[this.length - 1])) return false;
      characters[this.length - 1] = glyphs.code[glyphAt[this.length - 1]];
      return true;
    }
    return false;
  }

  private continuesPhrase(phrase: TextRange, run: Run, glyph: number, x: number, isMark: boolean): boolean {
    if (this.layer.formulas !== null && this.getFormulaJoin(glyph) !== 0) return true;
    const lastRun = this.run ?? run;
    const em = getSharedEm(phrase.size, run.size);
    if (x - this.right > this.phraseGap(em) && !this.isTrackedSpace(phrase, x, em)) return false;
    const goesBack = x < this.glyphs.start[glyphAt[this.length - 1]] - MIN_SPACE_EM * em && x < this.right;
    if (isMark && (goesBack || run !== lastRun))
      return x > this.right - STACKED_SCRIPT_EM * em && Math.abs(run.baseline - lastRun.baseline) < em;
    const afterScript = lastRun.size * LARGER_TYPE_RATIO < phrase.size;
    if (goesBack && !this.isOverprint(glyph)) {
      const stacked = afterScript && run !== lastRun && run.size * LARGER_TYPE_RATIO < phrase.size;
      if (!stacked || x < this.right - STACKED_SCRIPT_EM * em) return false;
    }
    if (run === lastRun) return true;
    // On a skewed line the baseline drifts, so the last full-size run is the better guide.
    const baseline = afterScript || lastRun.slope === 0 ? phrase.baseline : getBaselineAt(lastRun, x);
    return this.onOneLine(getBaselineAt(run, x) - baseline, phrase.size, run.size);
  }

  /** The value of `PageFormulas.joins` for `glyph`, if the open phrase ends with the glyph that was drawn before it. */
  private getFormulaJoin(glyph: number): number {
    const distance = glyph - glyphAt[this.length - 1];
    return distance > 0 && distance <= MAX_STACKED_MARKS ? (this.layer.formulas?.joins[glyph] ?? 0) : 0;
  }

  /** Tracking widens a drawn space on both sides, past the gap that would end a phrase. */
  private isTrackedSpace({ from }: TextRange, x: number, em: number): boolean {
    const { length } = this;
    const isTracked = length - from > 4 && glyphAt[length - 2] === NO_GLYPH && characters[length - 4] === SPACE;
    return (
      this.space !== NO_GLYPH && isTracked && x - this.right < TRACKED_SPACE_EM * em && !isDigit(characters[length - 1])
    );
  }

  private isOverprint(glyph: number): boolean {
    const { code, start, stop, run } = this.glyphs;
    const last = glyphAt[this.length - 1];
    if (code[glyph] !== code[last]) return false;
    const { runs } = this.layer.model;
    const { size } = runs[run[glyph]];
    return (
      Math.abs(start[glyph] - start[last]) < OVERPRINT_WIDTH_RATIO * (stop[last] - start[last]) &&
      (run[glyph] === run[last] ||
        Math.abs(getBaselineAt(runs[run[glyph]], start[glyph]) - getBaselineAt(runs[run[last]], start[glyph])) <
          MAX_OVERPRINT_SHIFT_EM * size)
    );
  }

  private addSpaceBefore(run: Run, glyph: number, x: number): void {
    const { code, start, stop } = this.glyphs;
    const { space } = this;
    const em = getSharedEm(run.size, (this.run ?? run).size);
    const gap = x - this.right;
    if (space !== NO_GLYPH) {
      const width = stop[space] - start[space];
      const isKernedAway = run === this.run && gap < MIN_SPACE_EM * em && width > 0 && width < MAX_SPACE_EM * em;
      if (!isKernedAway) this.addCharacter(SPACE, space);
      this.drawsSpaces = true;
      return;
    }
    if (this.layer.formulas !== null && this.getFormulaJoin(glyph) === FORCED_SPACE) {
      this.addCharacter(SPACE, NO_GLYPH);
      return;
    }
    const betweenIdeographs = this.xTolerance < 0 && isUnspaced(code[glyph]) && isUnspaced(characters[this.length - 1]);
    if (gap <= (betweenIdeographs ? IDEOGRAPH_GAP_EM * em : this.wordGap(em))) {
      const lastRun = this.run ?? run;
      if (lastRun.style.strikethrough === run.style.strikethrough) return;
      if (isStrikeBoundary(lastRun, run, code[glyphAt[this.length - 1]], code[glyph]))
        this.addCharacter(SPACE, NO_GLYPH);
      return;
    }
    this.inferredSpaces++;
    this.addCharacter(SPACE, NO_GLYPH);
  }

  private enterRun(phrase: TextRange, run: Run, x: number): void {
    if (differInSize(phrase.size, run.size)) this.hasScripts = true;
    phrase.includeRun(run, x);
  }

  private addCharacter(code: number, glyph: number): void {
    if (code > 0xffff) {
      const pair = String.fromCodePoint(code);
      this.addCharacter(pair.charCodeAt(0), glyph);
      this.addCharacter(pair.charCodeAt(1), glyph);
      return;
    }
    characters[this.length] = code;
    glyphAt[this.length++] = glyph;
  }

  private closePhrase(): void {
    const { phrase } = this;
    if (phrase === null) return;
    phrase.to = this.length;
    phrase.x1 = Math.max(phrase.x0, this.right);
    const { glyphs, drawsSpaces, inferredSpaces } = this;
    if (
      inferredSpaces > 0 &&
      this.xTolerance < 0 &&
      (drawsSpaces || inferredSpaces >= MIN_LETTERS - 1 || phrase.font.monospace)
    ) {
      this.length = closeLetterSpacing({ glyphs, characters, glyphAt, phrase, drawsSpaces }, inferredSpaces);
      phrase.to = this.length;
    }
    if (this.hasScripts) {
      this.length = convertRaisedDigits(glyphs, this.layer.model.runs, characters, glyphAt, phrase);
      phrase.to = this.length;
    }
    this.addCharacter(SPACE, NO_GLYPH);
    this.phrases.push(phrase);
    this.phrase = null;
    this.run = null;
    this.right = NOWHERE;
    this.inferredSpaces = 0;
    this.drawsSpaces = false;
    this.hasScripts = false;
  }

  private reserve(extra: number): void {
    if (this.length + extra <= characters.length) return;
    characters = enlargeArray(characters, this.length + extra);
    glyphAt = enlargeArray(glyphAt, this.length + extra);
  }
}

/** One UTF-16 unit that is no space, accent, soft hyphen, combining mark or right-to-left letter. */
function isPlain(code: number): boolean {
  if (code < TILDE) return code !== SPACE && code !== CARET && code !== GRAVE;
  return (
    (code >= 0xc0 && code < 0x2b0) ||
    (code >= 0x370 && code < 0x590) ||
    (code >= 0x2000 && code < 0xd800 && code !== CIRCLE)
  );
}

const differInSize = (a: number, b: number): boolean => a > b * LARGER_TYPE_RATIO || b > a * LARGER_TYPE_RATIO;
