// A third of every set of PDFs is held out: nothing is fitted or tuned on it, and only its total is read.
import { hash } from 'node:crypto';
import { basename } from 'node:path';

/** DP-Bench numbers the pages of one publication consecutively. */
const DP_BENCH_GROUP_SIZE = 4;

/** The name of the publication that the file at `path` comes from, so that its pages stay on one side of the split. */
export function getGroupName(path) {
  const name = basename(path).replace(/\.[a-z]+$/, '');
  if (/^0103\d{10}$/.test(name)) return `dp-bench-${Math.floor(Number(name.slice(-4)) / DP_BENCH_GROUP_SIZE)}`;
  return name.replace(/(?:_pg\d+|_page_\d+|[-_.]p\d+|_processed)+$/, '');
}

export const isHeldOut = (path) => hash('sha256', getGroupName(path), 'buffer').readUInt32BE(0) % 3 === 0;
