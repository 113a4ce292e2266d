import { startsInLowerCase } from '../text/continuation.ts';
import { countMatches } from '../text/predicates.ts';
import type { StyledLine } from './styled-line.ts';

/** How a page's body text is set. Everything else is told by how it differs. */
export interface BodyTextStyle {
  size: number;
  font: string;
  color: string | null;
  bold: boolean;
  /** From baseline to baseline, in ems. */
  leading: number;
  /** The whole page is monospace, so that a fixed width does not mean code. */
  isMonospace: boolean;
  /** How many characters are set in it. */
  characters: number;
}

interface Tally {
  sample: StyledLine;
  characters: number;
  /** The leading of each line that runs on into another. */
  leadings: number[];
}

const DEFAULT_LEADING_EM = 1.2;
const MAX_LEADING_EM = 2.6;
/** Double spacing in a font with a tall line box. Lines that far apart count only if a sentence runs on. */
const MAX_DOUBLE_LEADING_EM = 3.2;
const SIZE_STEP_PT = 0.25;
const SAME_SIZE_RATIO = 0.05;
const RAGGED_EM = 4;
const MONOSPACE_RATIO = 0.9;
const MIN_PROSE_CHARACTERS = 24;
/** Larger body text outranks notes and labels when there is this much of it, in proportion. */
const OUTRANKING_RATIO = 0.25;
const OUTRANKING_LINES = 3;
const MAX_DISPLAY_CHARACTERS = 120;
const MAX_BODY_PT = 13;
const CODE_SIGN = /[(){}[\]<>=;_#$\\|]/g;
const CODE_SIGN_RATIO = 0.02;

/** `fallbackSize` serves a page with too little body text to tell, such as a title over a table. */
export function findBodyStyle(flows: readonly (readonly StyledLine[])[], fallbackSize: number): BodyTextStyle {
  const tallies = countStyles(flows).sort((a, b) => b.characters - a.characters);
  const proportional = tallies.filter(({ sample }) => !sample.monospace);
  const isMonospace = isMonospaceProse(flows, tallies);
  const candidates = isMonospace || proportional.length === 0 ? tallies : proportional;
  let chosen = candidates.find((tally) => !isDisplay(tally, candidates)) ?? candidates[0];
  for (const tally of candidates) {
    const isProseLine = tally.leadings.length >= OUTRANKING_LINES && !tally.sample.bold && !tally.sample.italic;
    const isAmple = tally.characters >= OUTRANKING_RATIO * candidates[0].characters;
    const outranks = tally.sample.size > chosen.sample.size || chosen.leadings.length === 0 || chosen.sample.bold;
    if (isProseLine && isAmple && outranks) chosen = tally;
  }
  const isTitle = !chosen || isDisplay(chosen, candidates);
  const leadings = new Float64Array(isTitle ? [] : chosen.leadings).sort();
  const isProseLine = leadings.length > 0;
  return {
    size: isProseLine ? chosen.sample.size : Math.min(fallbackSize, isTitle ? MAX_BODY_PT : chosen.sample.size),
    font: chosen?.sample.main.font ?? '',
    color: chosen?.sample.main.color ?? null,
    bold: isProseLine && chosen.sample.bold && chosen.leadings.length >= OUTRANKING_LINES,
    leading: leadings[Math.floor(leadings.length / 3)] ?? DEFAULT_LEADING_EM,
    isMonospace,
    characters: isProseLine ? chosen.characters : 0,
  };
}

/** On a cover or a slide, a title may hold more characters than anything else. */
function isDisplay({ sample, characters }: Tally, all: readonly Tally[]): boolean {
  if (characters > MAX_DISPLAY_CHARACTERS || sample.size <= MAX_BODY_PT) return false;
  return all.every((other) => other.sample.size <= sample.size);
}

function countStyles(flows: readonly (readonly StyledLine[])[]): Tally[] {
  const tallies: Tally[] = [];
  const byFont = new Map<string, Map<number, Tally>>();
  let tally: Tally | undefined;
  for (const lines of flows) {
    for (let i = 0; i < lines.length; i++) {
      const line = lines[i];
      if (!tally || tally.sample.size !== line.size || tally.sample.main.font !== line.main.font) {
        const bySize = byFont.get(line.main.font) ?? new Map<number, Tally>();
        const step = Math.round(line.size / SIZE_STEP_PT);
        tally = bySize.get(step);
        if (!tally) {
          tally = { sample: line, characters: 0, leadings: [] };
          byFont.set(line.main.font, bySize.set(step, tally));
          tallies.push(tally);
        }
      }
      tally.characters += line.text.length;
      if (i + 1 < lines.length && runsOn(line, lines[i + 1])) {
        tally.leadings.push((lines[i + 1].baseline - line.baseline) / line.size);
      }
    }
  }
  return tallies;
}

const runsOn = (line: StyledLine, next: StyledLine): boolean =>
  line.text.length >= MIN_PROSE_CHARACTERS &&
  !line.leadsToPage &&
  next.marker === null &&
  Math.abs(next.size - line.size) < SAME_SIZE_RATIO * line.size &&
  next.end < line.end + RAGGED_EM * line.size &&
  next.baseline - line.baseline < (startsInLowerCase(next.text) ? MAX_DOUBLE_LEADING_EM : MAX_LEADING_EM) * line.size;

function isMonospaceProse(flows: readonly (readonly StyledLine[])[], tallies: readonly Tally[]): boolean {
  if (!tallies[0]?.sample.monospace) return false;
  const lines = flows.flat();
  const monospaceLines = lines.filter((line) => line.monospace);
  if (monospaceLines.length < MONOSPACE_RATIO * lines.length) return false;
  const text = monospaceLines.map((line) => line.text).join(' ');
  return countMatches(CODE_SIGN, text) < CODE_SIGN_RATIO * text.length;
}
