// Checkboxes that are characters.
import type { Box } from '../../model/box.ts';
import { isUnspaced } from '../../model/characters.ts';
import { type Font, isShown, type PageModel } from '../../model/page.ts';
import { computeLooseBox } from '../text/chars.ts';
import type { PageContent } from '../text/page-content.ts';
import { NO_GLYPH } from '../text/text-layer.ts';

export interface SymbolBox extends Box {
  checked: boolean;
  /** `sure` is always a checkbox, `likely` is also used as a bullet, and `ambiguous` is usually something else. */
  trust: 'sure' | 'likely' | 'ambiguous';
  glyphs: number[];
}

type Meaning = Pick<SymbolBox, 'checked' | 'trust'>;

const meanings = (symbols: string, checked: boolean, trust: Meaning['trust']) =>
  Array.from(symbols, (symbol) => [symbol, { checked, trust }] as const);

const MEANINGS = new Map([
  ...meanings('☐', false, 'sure'),
  ...meanings('☑☒', true, 'sure'),
  ...meanings('□▢◻⬜❏❐❑❒○◯❍⚪', false, 'likely'),
  ...meanings('⊠⌧▣◉⦿🗹🗷⮽', true, 'likely'),
  ...meanings('■●', true, 'ambiguous'),
]);
const MIN_SYMBOL_CODE = 0x22a0;
const TICKS = 'xX×✓✔✕✖✗✘√•●■';

// These fonts have no Unicode of their own, so a glyph comes as its code, or as that code in the private-use area.
const WINGDINGS: Record<number, string> = {
  111: '□',
  112: '□',
  113: '❑',
  114: '❒',
  120: '⊠',
  161: '○',
  164: '◉',
  168: '□',
  251: '✗',
  252: '✓',
  253: '⊠',
  254: '🗹',
};
const WINGDINGS_2: Record<number, string> = { 42: '□', 79: '✗', 80: '✓', 81: '⊠', 82: '🗹', 83: '⊠', 84: '⊠', 163: '□' };

function findDingbats({ name }: Font): Record<number, string> | null {
  if (name[0] !== 'W' || !name.startsWith('Wingdings')) return null;
  return name.includes('2') ? WINGDINGS_2 : name.includes('3') ? null : WINGDINGS;
}

function getSymbol(code: number, dingbats: Record<number, string> | null): string {
  const isRaw = code < 0x100 || code >> 8 === 0xf0;
  return dingbats && isRaw ? (dingbats[code & 0xff] ?? '') : String.fromCodePoint(code);
}

export function isTick({ glyphs, runs }: PageModel, glyph: number): boolean {
  const { font } = runs[glyphs.run[glyph]].style;
  // Fields draw their tick in ZapfDingbats, in any of six shapes, and a flattened form may not say which.
  if (font.name.includes('Dingbats') && !MEANINGS.has(String.fromCodePoint(glyphs.code[glyph]))) return true;
  const symbol = getSymbol(glyphs.code[glyph], findDingbats(font));
  return symbol !== '' && TICKS.includes(symbol);
}

/** The first index from `from` whose code is at least `lowest` and no ideograph, or `end`. */
function findCode(code: Int32Array, from: number, end: number, lowest: number): number {
  let glyph = from;
  while (glyph < end && (code[glyph] < lowest || isUnspaced(code[glyph]))) glyph++;
  return glyph;
}

/** Every shown character that has the shape of a checkbox. It runs on every page. */
export function findSymbolBoxes({ runs, glyphs }: PageModel, { code, flags, start, stop } = glyphs): SymbolBox[] {
  const boxes: SymbolBox[] = [];
  let font: Font | null = null;
  let dingbats: Record<number, string> | null = null;
  for (const run of runs) {
    if (run.style.font !== font) {
      font = run.style.font;
      dingbats = findDingbats(font);
    }
    const lowest = dingbats ? 0 : MIN_SYMBOL_CODE;
    const { first, end } = run;
    for (let glyph = findCode(code, first, end, lowest); glyph < end; glyph = findCode(code, glyph + 1, end, lowest)) {
      if (!isShown(flags[glyph])) continue;
      const meaning = MEANINGS.get(getSymbol(code[glyph], dingbats));
      if (!meaning) continue;
      // Word processors offer the boxes of Wingdings as bullets.
      const trust = dingbats && meaning.trust === 'sure' ? 'likely' : meaning.trust;
      const { x0, top, x1, bottom } = computeLooseBox(run, start[glyph], stop[glyph]);
      boxes.push({ x0, top, x1, bottom, checked: meaning.checked, trust, glyphs: [glyph] });
    }
  }
  return boxes;
}

const TEXT_BOX_PATTERN = /(?<![^ ])(?:\[(?: | ?[xX✓] ?)\]|\((?: | ?[xX] ?)\))(?![^ ])/g;

/** `[ ]`, `[x]` and `(x)`. */
export function findTextBoxes({ layers }: PageContent): SymbolBox[] {
  return layers.flatMap((layer) =>
    layer.phrases.flatMap((phrase) =>
      Array.from(
        layer.characters.slice(phrase.from, phrase.to).matchAll(TEXT_BOX_PATTERN),
        ({ 0: boxText, index }): SymbolBox => {
          const [from, to] = [phrase.from + index, phrase.from + index + boxText.length];
          const { x0, top, x1, bottom } = layer.frame.toPage(layer.range(from, to));
          const glyphs = Array.from(layer.glyphAt.subarray(from, to)).filter((glyph) => glyph !== NO_GLYPH);
          return {
            x0,
            top,
            x1,
            bottom,
            checked: /[xX✓]/.test(boxText),
            trust: boxText[0] === '[' ? 'likely' : 'ambiguous',
            glyphs,
          };
        },
      ),
    ),
  );
}
