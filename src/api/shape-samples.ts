// A sample of each short-lived type that an ordinary page uses in its hot loops. See `retainShape`.

import { BoxIndex } from '../analysis/graphics/box-index.ts';
import { Edge } from '../analysis/graphics/edges.ts';
import { StackingIndex } from '../analysis/graphics/stacking-index.ts';
import { Coverage } from '../analysis/tables/coverage.ts';
import { CandidateLine } from '../analysis/tables/detection/candidate-line.ts';
import { CellFragment, COLUMNS } from '../analysis/tables/recognition/fragment.ts';
import { SlotGrid } from '../analysis/tables/recognition/slots.ts';
import { SpanSearch } from '../analysis/tables/recognition/spans.ts';
import type { TableContext } from '../analysis/tables/recognition/table-context.ts';
import { Backdrop } from '../analysis/text/backdrop.ts';
import { Covers } from '../analysis/text/covers.ts';
import { PhraseScanner } from '../analysis/text/phrase-scanner.ts';
import { toSpan } from '../analysis/text/spans.ts';
import { Phrase } from '../analysis/text/text-index.ts';
import { TextLayer, TextRange } from '../analysis/text/text-layer.ts';
import { TracedLine } from '../analysis/text/traced-line.ts';
import { createSyntheticStyle } from '../engines/reader/annotations/box-glyph.ts';
import { Replacement } from '../engines/reader/content/actual-text.ts';
import { GraphicsState } from '../engines/reader/content/graphics-state.ts';
import { UNMARKED } from '../engines/reader/content/marked-content.ts';
import { PathPainter } from '../engines/reader/content/path-painter.ts';
import { RangeMap } from '../engines/reader/fonts/range-map.ts';
import { lazy } from '../engines/reader/lazy.ts';
import { readGeometry } from '../engines/reader/syntax/geometry.ts';
import { SPACE } from '../model/characters.ts';
import { WordBoxes } from '../model/lazy-words.ts';
import { Budget } from '../model/limits.ts';
import type { Mark } from '../model/page.ts';
import { PageBuilder } from '../model/page-builder.ts';
import { copyStyle } from '../model/page-copies.ts';
import { FRACTION, retainShape } from '../model/shapes.ts';
import { Escaper } from '../output/markdown/escape.ts';
import { MarkdownWriter } from '../output/markdown/writer.ts';
import { Output } from '../output/output.ts';

/** Enough for a BoxIndex to build its tree. */
const INDEXED_BOX_COUNT = 32;

/** Wide enough for a Coverage to have a fractional scale. */
const SCALED_WIDTH_PT = 2000;

/** Acts at its first call. The samples hold nothing of any document. */
export const retainShapeSamples = lazy(() => createSamples().forEach(retainShape));

function createSamples(): object[] {
  const box = { x0: FRACTION, top: FRACTION, x1: FRACTION, bottom: FRACTION };
  const mark: Mark = { tag: '', id: null, artifact: false, properties: {}, parent: null };
  const style = copyStyle(createSyntheticStyle(), { alpha: FRACTION });
  const builder = new PageBuilder(new Budget());
  builder.begin(1, 'reader', { ...readGeometry(null), width: FRACTION, height: FRACTION });
  builder.beginRun(FRACTION, FRACTION, 1, FRACTION / 100, FRACTION, style, box);
  builder.addGlyph(SPACE, 0, FRACTION);
  const model = builder.finish();
  const [run] = model.runs;
  const layer = new TextLayer(model, run.frame);
  const range = new TextRange(layer, 0, 0, FRACTION, FRACTION, run);
  const phrase = new Phrase(range, 0, 0);
  const fragment = new CellFragment(phrase, FRACTION, FRACTION, FRACTION, FRACTION / 2, false);
  const grid = new SlotGrid([fragment], [FRACTION, 1], [FRACTION, 1]);
  const output = new Output();
  const state = new GraphicsState();
  const pathStyle = new PathPainter(builder).getStyle(state, UNMARKED, 0);
  const spans = [null, ''].flatMap((link) =>
    [{}, { latex: '' }, { latex: '', linearText: '' }, { strikethrough: true }].map((fields) =>
      Object.assign(toSpan('', box, run, null, link), fields),
    ),
  );
  return [
    ...[
      box,
      mark,
      style,
      pathStyle,
      builder,
      builder.path,
      model,
      model.glyphs,
      run,
      run.frame,
      layer,
      range,
      ...spans,
    ],
    new Replacement(mark, builder),
    new RangeMap(),
    new PhraseScanner(layer, model.glyphs, {}),
    new TracedLine([range]),
    new WordBoxes(''),
    new BoxIndex(new Array(INDEXED_BOX_COUNT).fill(box)),
    new Coverage(FRACTION, SCALED_WIDTH_PT),
    phrase,
    new CandidateLine([phrase], new Float32Array(1).fill(FRACTION)),
    new Edge(FRACTION, FRACTION, FRACTION, true),
    fragment.x,
    fragment,
    grid,
    new SpanSearch({} as TableContext, grid, COLUMNS, 0, fragment),
    output,
    new MarkdownWriter(output, {}),
    new Escaper('', 0, { context: 'cell', lineBreak: '' }, undefined),
    new StackingIndex([]),
    new Backdrop(model, [], false),
    new Covers(model, []),
  ];
}
