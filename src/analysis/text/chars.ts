import { type Box, roundBox, roundPoints } from '../../model/box.ts';
import { SPACE } from '../../model/characters.ts';
import {
  EXCLUDED,
  getBaselineAt,
  HIDDEN_REASONS,
  HIDDEN_SHIFT,
  type PageModel,
  type Run,
  toHexColor,
  UNMAPPED,
} from '../../model/page.ts';
import type { Char } from '../../model/text.ts';
import { isHyphen } from './hyphens.ts';
import type { PageContent } from './page-content.ts';
import { NO_GLYPH } from './text-layer.ts';

export interface CharOptions {
  /** `false` leaves out the spaces that stand for gaps. */
  generated?: boolean;
}

/** Every character in drawing order, hidden ones too. */
export function buildChars(content: PageContent, options: CharOptions): Char[] {
  const { layers } = content;
  const model = { ...content.model, glyphs: content.resolvedGlyphs };
  const { count, flags, stop, start } = model.glyphs;
  const afterGap = new Int32Array(count).fill(NO_GLYPH);
  const lineEndHyphens = new Set<number>();
  for (const { phrases, glyphAt, characters } of layers) {
    for (const { from, to } of phrases) {
      for (let i = from + 1; i < to; i++) if (glyphAt[i] === NO_GLYPH) afterGap[glyphAt[i - 1]] = glyphAt[i + 1];
      const endsInWord = to - from > 1 && characters.charCodeAt(to - 2) !== SPACE;
      if (endsInWord && isHyphen(characters.charCodeAt(to - 1))) lineEndHyphens.add(glyphAt[to - 1]);
    }
  }
  const chars: Char[] = [];
  for (let glyph = 0; glyph < count; glyph++) {
    if (flags[glyph] & EXCLUDED) continue;
    const char = buildChar(model, glyph);
    char.hyphen = lineEndHyphens.size > 0 && lineEndHyphens.has(glyph);
    chars.push(char);
    if (afterGap[glyph] === NO_GLYPH || options.generated === false) continue;
    chars.push(describe(model, glyph, SPACE, stop[glyph], start[afterGap[glyph]], true));
  }
  return chars;
}

export const buildChar = (model: PageModel, glyph: number): Char =>
  describe(model, glyph, model.glyphs.code[glyph], model.glyphs.start[glyph], model.glyphs.stop[glyph], false);

/** The loose page box of a range of a run. */
export function computeLooseBox(run: Run, from: number, to: number): Box {
  const { frame, size, style } = run;
  const y = getBaselineAt(run, from);
  const { ascent, descent } = style.font;
  return frame.toPage({
    x0: Math.min(from, to),
    top: y - ascent * size,
    x1: Math.max(from, to),
    bottom: y + descent * size,
  });
}

function describe(model: PageModel, glyph: number, code: number, from: number, to: number, generated: boolean): Char {
  const { tight, flags, run: runIndexes } = model.glyphs;
  const run = model.runs[runIndexes[glyph]];
  const { font, color, renderMode, mark } = run.style;
  const box = roundBox(
    tight && !generated
      ? { x0: tight[glyph * 4], top: tight[glyph * 4 + 1], x1: tight[glyph * 4 + 2], bottom: tight[glyph * 4 + 3] }
      : computeLooseBox(run, from, to),
  );
  const origin = run.frame.pointOnPage(from, getBaselineAt(run, from));
  return {
    text: String.fromCodePoint(code),
    codePoint: code,
    x0: box.x0,
    top: box.top,
    x1: box.x1,
    bottom: box.bottom,
    origin: { x: roundPoints(origin.x), y: roundPoints(origin.y) },
    advance: roundPoints(to - from),
    angle: run.slope === 0 ? run.frame.angle : roundPoints(run.frame.angle + (Math.atan(run.slope) * 180) / Math.PI),
    font: font.name,
    size: roundPoints(run.size),
    weight: font.weight,
    italic: font.italic,
    color: toHexColor(color),
    renderMode,
    markedContentId: mark?.id ?? null,
    run: runIndexes[glyph],
    generated,
    hyphen: false,
    unmapped: !generated && (flags[glyph] & UNMAPPED) !== 0,
    hidden: HIDDEN_REASONS[flags[glyph] >> HIDDEN_SHIFT],
  };
}
