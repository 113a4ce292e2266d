import { getWidth } from '../../model/box.ts';
import { getLineText } from './lines.ts';
import type { TextLayer, TextRange } from './text-layer.ts';

const LEADING_EM = 1.2;
/** These bound the padding on pages with minute type. */
const MAX_COLUMNS = 1000;
const MAX_BLANK_LINES = 20;
const CELL_GAP = '  ';

/** A layer laid out on a character grid, so that columns and tables line up in a monospaced font. */
export function buildFixedWidthText(layer: TextLayer): string {
  const { rows } = layer;
  const lines = rows.map(() => '');
  // Phrases that share a left edge are positioned together, so a long neighbour pushes all of them right or none.
  for (const [edge, members] of groupPhrasesByEdge(layer)) {
    const taken = (row: number): number => (lines[row] === '' ? 0 : lines[row].length + CELL_GAP.length);
    const column = members.reduce((least, { row }) => Math.max(least, taken(row)), edge);
    for (const { phrase, row } of members) {
      lines[row] = lines[row].padEnd(Math.max(column, taken(row))) + getLineText([phrase]);
    }
  }
  return lines.map((line, row) => (row > 0 ? createBlankLines(rows[row - 1][0], rows[row][0]) : '') + line).join('\n');
}

function createBlankLines(above: TextRange, below: TextRange): string {
  const lines = Math.round((below.baseline - above.baseline) / (LEADING_EM * Math.max(above.size, below.size)));
  return '\n'.repeat(Math.min(Math.max(0, lines - 1), MAX_BLANK_LINES));
}

function groupPhrasesByEdge({ phrases, rows, frame }: TextLayer): [number, { phrase: TextRange; row: number }[]][] {
  const left = phrases.reduce((least, phrase) => Math.min(least, phrase.x0), Infinity);
  // The pitch of the narrower quarter of the phrases lets most of them fit their position.
  const pitches = Float64Array.from(phrases, (phrase) => getWidth(phrase) / phrase.length).sort();
  const pitch = Math.max(pitches[pitches.length >> 2], frame.width / MAX_COLUMNS);
  const edges = new Map<number, { phrase: TextRange; row: number }[]>();
  rows.forEach((members, row) => {
    for (const phrase of members) {
      const edge = Math.min(Math.round((phrase.x0 - left) / pitch), MAX_COLUMNS);
      const sharing = edges.get(edge) ?? [];
      sharing.push({ phrase, row });
      edges.set(edge, sharing);
    }
  });
  return [...edges].sort(([a], [b]) => a - b);
}
