// opendataloader-bench's score on pdf/NAME.pdf and markdown/NAME.md.
import { join } from 'node:path';
import { listSamples } from '../corpus.mjs';
import { compareMarkdown } from '../metrics/markdown-similarity.mjs';
import { computeMean } from '../metrics/statistics.mjs';

/** The truth keeps page headers, has HTML tables, and has no emphasis, links or images. */
const MARKDOWN_OPTIONS = { furniture: true, tables: 'html', inlineStyles: false, images: false };

export const loadSamples = (directory) => listSamples(join(directory, 'pdf'), join(directory, 'markdown'), '.md');

export const predict = async ({ extract, toMarkdown }, { path }) =>
  toMarkdown(await extract(path, { ocr: false }), MARKDOWN_OPTIONS);

export function scoreSample({ truth }, markdown = '') {
  const scores = compareMarkdown(truth, markdown);
  return { ...scores, score: scores.overall };
}

export const summarize = (results) =>
  Object.fromEntries(
    ['overall', 'nid', 'teds', 'mhs'].map((key) => [key, computeMean(results.map((result) => result[key]))]),
  );
