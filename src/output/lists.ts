import type { Block } from '../model/result.ts';
import { skipMarker } from './joined-text.ts';

export interface ListItem {
  level: number;
  parent: ListItem | undefined;
  /** The width in Markdown of its ancestors' markers. */
  indent: number;
  /** From 0, and at most one more than that of the item before. */
  depth: number;
  /** Of an item numbered in digits. Any other item is a bullet, and a marker such as `(a)` stays in its text. */
  number: number | undefined;
  /** `.` or `)` after a number, `-` for a bullet. */
  sign: string;
  /** Where its text starts. */
  from: number;
  /** Of the item before it at this depth, under the same parent. */
  siblingSign: string | undefined;
  /** It goes on with its sibling's list: the same sign, and the next number. */
  follows: boolean;
}

const NUMBERED = /^(0|[1-9]\d{0,8})([.)])$/;
// A tick, a box or a sign such as ± says something, so it is kept.
const BULLET = /^[-*o·•‣⁃∙–—−■□▪▫▶►▸●○◦◆◇♦❖➢➤\ue000-\uf8ff]$/;

/** Places a list item after `previous`, the item right before it if there is one. */
export function createNextItem(
  previous: ListItem | undefined,
  { level = 1, marker = '' }: Block,
  text: string,
): ListItem {
  let parent = previous;
  let sibling: ListItem | undefined;
  while (parent && parent.level >= level) [sibling, parent] = [parent, parent.parent];
  const textStart = skipMarker(text, marker);
  const hasText = textStart > 0 && textStart < text.length;
  const numbered = hasText ? NUMBERED.exec(marker) : null;
  const number = numbered ? Number(numbered[1]) : undefined;
  const sign = numbered?.[2] ?? '-';
  const follows = sibling?.sign === sign && (number === undefined || sibling.number === number - 1);
  const from = numbered || (hasText && BULLET.test(marker)) ? textStart : 0;
  const [depth, indent] = parent ? [parent.depth + 1, parent.indent + getMarker(parent).length] : [0, 0];
  return { level, parent, depth, indent, number, sign, from, siblingSign: sibling?.sign, follows };
}

export const getMarker = ({ number, sign }: ListItem): string => `${number ?? ''}${sign} `;
