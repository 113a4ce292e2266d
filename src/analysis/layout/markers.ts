// The signs and numbers that open list items and footnotes.

import { getClassAt, isLetterClass } from '../text/character-classes.ts';

const BULLETS = '•◦▪▫■□●○◆◇♦❖►▶▸▹‣⁃∙·・➢➣➤➔✓✔☐☑☒❑❒★☞\\ue000-\\uf8ff';
const BULLET = new RegExp(`^(?:[${BULLETS}](?![${BULLETS}])|[-–—−*∗→\\ufffd](?= ))`, 'u');
/** ASCII markers that also occur in body text. */
const WEAK_BULLET = /^[-–—−*∗→\ufffdo]$/;
const MAX_COUNTER_LENGTH = 5;
const COUNTER = '(?:\\d{1,3}|[a-zA-Zа-яα-ω]|[ivx]{2,5}|[IVX]{2,5})';
const ENUMERATOR = new RegExp(
  `^(?:(?:${COUNTER}[.)]|\\(${COUNTER}\\)|\\[\\d{1,3}\\])(?= )|[①-⑳]|（\\d{1,2}）|[(（][ア-ン][)）]|[０-９]{1,2}．(?![０-９]))`,
  'u',
);
const INITIALS = /^[A-Z]\. [A-Z]\. /;

/** The bullet or counter that a text starts with. `gapFollows` says that a tab stop comes after its first word. */
export function findMarker(text: string, gapFollows: boolean): string | null {
  if (!mayOpenWithMarker(text)) return null;
  if (gapFollows && text.startsWith('o ')) return 'o';
  const marker = (BULLET.exec(text) ?? ENUMERATOR.exec(text))?.[0];
  return marker && marker.length < text.length && (gapFollows || !INITIALS.test(text)) ? marker : null;
}

/** Spares the patterns most lines, which start with a plain word and a space. */
function mayOpenWithMarker(text: string): boolean {
  for (let i = 0; i <= MAX_COUNTER_LENGTH; i++) {
    if (!isLetterClass(getClassAt(text, i))) return i < 2 || text[i] === '.' || text[i] === ')';
  }
  return false;
}

export const isBullet = (marker: string): boolean => marker === 'o' || marker === '' || BULLET.test(`${marker} `);

/** Whether it can only be a bullet, wherever it stands. */
export const isSureBullet = (marker: string): boolean => isBullet(marker) && !WEAK_BULLET.test(marker);
