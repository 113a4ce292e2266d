import { createOptionError } from '../model/option-checks.ts';
import type { MathFormat } from './formulas.ts';
import type { MergedBlock } from './merged-blocks.ts';

/** The URL of `page.images()[index]`, or undefined to leave the image out. */
export type ImageUrl = (image: { page: number; index: number }) => string | undefined;

export interface DocumentOptions {
  /** Keep page headers, footers, page numbers and watermarks. Default false. */
  furniture?: boolean;
  /**
   * Write emphasis, inline code, links, superscripts and footnote references. Default true.
   * `scripts` writes only superscripts and subscripts, without which 10³ reads as 103.
   */
  inlineStyles?: boolean | 'scripts';
  /** Refer to each image: by a placeholder (true, the default), by the URL that a function gives, or not at all. */
  images?: boolean | ImageUrl;
  /** Write formulas as LaTeX (`latex`, the default) or as Unicode on one line (`text`). */
  math?: MathFormat;
}

/** A figure made of many tiles gets one placeholder. */
export function resolveImageUrls({ page, block }: MergedBlock, images: DocumentOptions['images'] = true): string[] {
  if (block.kind !== 'figure' || !images) return [];
  if (images === true) return block.images?.length || block.alt ? [`#page=${page}`] : [];
  return (block.images ?? []).flatMap((index) => validateUrl(images({ page, index })) ?? []);
}

function validateUrl(url: string | undefined): string | undefined {
  if (typeof (url ?? '') !== 'string') throw createOptionError('the value of images', 'a URL or undefined', url);
  return url;
}

/** Unlike a page's text, it is a raw string from the file, and may hold control characters. */
export const getAltText = ({ block }: MergedBlock): string => (block.alt ?? '').replace(/\p{Cc}+/gu, ' ').trim();
