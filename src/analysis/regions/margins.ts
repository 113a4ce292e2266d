// Page headers and footers, as far as one page shows them. document/page-artifacts.ts adds the other pages' evidence.
import { computeEnclosingBox } from '../../model/box.ts';
import { type MarginRow, scoreMarginRows } from '../text/margin-rows.ts';
import type { PageIndex } from './page-index.ts';
import type { Candidate } from './selection.ts';

/** Returns every scored row, and adds those that are likelier artifacts than text to `candidates`. */
export function findMarginRows({ layers }: PageIndex, candidates: Candidate[]): MarginRow[] {
  const { layer: main, em } = layers[0].text;
  const rows: MarginRow[] = [];
  for (const layer of layers) {
    for (const row of scoreMarginRows(layer.text.layer, main, em)) {
      rows.push(row);
      if (row.score <= 0) continue;
      candidates.push({
        kind: row.isFooter ? 'page-footer' : 'page-header',
        layer,
        box: computeEnclosingBox(row.ranges),
        phrases: layer.text.rows[row.index],
        score: row.score,
        extentMargin: Infinity,
      });
    }
  }
  return rows;
}
