// Warnings as the inspector words them: on a page, in the list of the document, and after a download.
import type { Warning, WarningCode } from '../../index.ts';
import { find, formatCount, html } from './dom.ts';

const ADVICE: Partial<Record<WarningCode, string>> = {
  NEEDS_OCR: 'A browser has no OCR, so this text is missing here. The pdfquarry command reads it.',
};

export interface WarningGroup extends Omit<Warning, 'page'> {
  /** Ascending. Empty if it concerns the whole file. */
  pages: number[];
}

/** Warnings that differ only in their page are one group. */
export const groupWarnings = (warnings: readonly Warning[]): WarningGroup[] =>
  Array.from(Map.groupBy(warnings, ({ code, message }) => `${code} ${message}`).values(), (group) => ({
    code: group[0].code,
    message: group[0].message,
    pages: [...new Set(group.flatMap(({ page }) => page ?? []))],
  }));

/** Such as `pages 1–3, 7`. `pages` are ascending. */
export function formatPages(pages: readonly number[]): string {
  const ranges: number[][] = [];
  for (const page of pages) {
    const last = ranges.at(-1);
    if (last?.[1] === page - 1) last[1] = page;
    else ranges.push([page, page]);
  }
  const list = ranges.map(([first, last]) => (first === last ? first : `${first}–${last}`)).join(', ');
  return pages.length === 0 ? 'whole file' : `${pages.length === 1 ? 'page' : 'pages'} ${list}`;
}

export const formatWarning = ({ code, message }: Omit<Warning, 'page'>): string =>
  `${message[0].toUpperCase()}${message.slice(1)}. ${ADVICE[code] ?? ''}`.trim();

export const createWarningItem = (group: WarningGroup): HTMLElement =>
  html('li', {}, [html('b', {}, group.code), html('i', {}, formatPages(group.pages)), formatWarning(group)]);

const notice = find(document, '#download-notice');
find(notice, 'button').onclick = hideDownloadNotice;

export function hideDownloadNotice(): void {
  notice.hidden = true;
}

/** Says what the file `name` may lack. */
export function showDownloadNotice(name: string, warnings: readonly Warning[]): void {
  const groups = groupWarnings(warnings);
  notice.hidden = groups.length === 0;
  find(notice, 'strong').textContent = `${name} may be incomplete: ${formatCount(groups.length, 'warning')}`;
  find(notice, 'ul').replaceChildren(...groups.map(createWarningItem));
}
