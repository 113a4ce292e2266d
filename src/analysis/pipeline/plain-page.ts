import { createBlock } from '../layout/block-builder.ts';
import { type ScoredPage, scoreBlock } from '../layout/scored-page.ts';
import { toLine } from '../text/lines.ts';
import type { PageContent } from '../text/page-content.ts';

/** What stands in for a page whose analysis threw: a paragraph for each line of text, top to bottom. */
export function createPlainPage({ model, layers }: PageContent): ScoredPage {
  const blocks = layers.flatMap((layer) =>
    layer.rows.map((row) => scoreBlock(createBlock('paragraph', [toLine(row)]))),
  );
  const { number, width, height } = model;
  return {
    number,
    width,
    height,
    angle: 0,
    blocks,
    tables: [],
    diagnostics: [],
    complexity: 1,
    bodySize: 0,
    bodyCharacterCount: 0,
  };
}
