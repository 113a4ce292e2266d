// Analyses the pages of a PDF, and keeps each heading candidate's features beside its block.
import { hash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { setScoreObserver } from '../src/analysis/scoring/tree-model.ts';
import { readAndAnalyzePage } from '../src/api/analyzed-page.ts';
import { PageRun } from '../src/api/page-run.ts';

/** Later pages of a document repeat its styles. */
const MAX_PAGE_COUNT = 24;

/** `cacheDirectory` must be emptied after a change to the page stage. */
export async function readDocument(path, cacheDirectory) {
  const sha256 = hash('sha256', readFileSync(path));
  const cachePath = cacheDirectory && join(cacheDirectory, sha256);
  if (cachePath && existsSync(cachePath)) return { ...deserialize(readFileSync(cachePath)), path };
  const document = { path, sha256, ...(await analyzePages(path)) };
  if (cachePath) writeFileSync(cachePath, serialize(document));
  return document;
}

async function analyzePages(path) {
  const featuresByLine = new Map();
  const result = { pages: [], outline: [], featureNames: [] };
  setScoreObserver({
    featureNames: [],
    observe(name, features, score, builder) {
      if (name !== 'heading-block') return score;
      result.featureNames = this.featureNames.slice(0, features.length);
      featuresByLine.set(builder.lines[0].shown, features.slice());
      return score;
    },
  });
  const run = await PageRun.open(path, {});
  result.outline = run.document.catalog.flatOutline();
  for (let number = 1; number <= Math.min(run.document.engines.pageCount, MAX_PAGE_COUNT); number++) {
    const { scored } = await readAndAnalyzePage(run.document, number, { ocr: false });
    for (const entry of scored.blocks) {
      entry.features = featuresByLine.get(entry.block.lines[0]) ?? null;
      entry.block.lines = entry.block.lines.map(({ text, x0, top, x1, bottom, spans }) => ({
        text,
        x0,
        top,
        x1,
        bottom,
        spans,
      }));
    }
    result.pages.push({ ...scored, tables: [] });
  }
  await run.close();
  setScoreObserver(null);
  return result;
}
