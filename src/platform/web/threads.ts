// Shared memory needs a cross-origin isolated page, so here the calling thread does all the work.
import type * as NodeThreads from '../node/threads.ts';

export type { SharedFile, Thread } from '../node/threads.ts';

export const isPlainData: typeof NodeThreads.isPlainData = () => false;
export const takeThreads: typeof NodeThreads.takeThreads = () => [];
export const shareFile: typeof NodeThreads.shareFile = (source) => ({ bytes: source.read(0, source.length) });
