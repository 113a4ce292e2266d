// How lines meet in body text. A hyphen is kept here; whether it goes is settled in document/hyphens.ts.
import { isUnspaced, SOFT_HYPHEN } from '../../model/characters.ts';
import type { BlockLine, LineJoin } from '../../model/result.ts';
import { followsSuspendedHyphen, isHyphen } from '../text/hyphens.ts';

const EN_DASH = 0x2013;
const EM_DASH = 0x2014;
const SLASH = 0x2f;
const OPEN_ADDRESS = /(?:https?:|www\.)\S*[_=?&#%.]$/;
const REST_OF_ADDRESS = /^[^\s\p{Lu}]\S*[/._=-]\w/u;

export function findLineJoin(line: string, next: string): LineJoin {
  const last = line.charCodeAt(line.length - 1);
  if (last === SOFT_HYPHEN) return 'dehyphenate';
  if (isUnspaced(last) && isUnspaced(next.charCodeAt(0))) return 'none';
  if (isHyphen(last) && followsSuspendedHyphen(next)) return 'space';
  if (isHyphen(last) || last === EN_DASH || last === EM_DASH || last === SLASH)
    return line[line.length - 2] === ' ' ? 'space' : 'none';
  if (last > 0x5f || !line.includes('/') || !OPEN_ADDRESS.test(line.slice(line.lastIndexOf(' ') + 1))) return 'space';
  return REST_OF_ADDRESS.test(next) ? 'none' : 'space';
}

export function joinLines(lines: readonly BlockLine[]): string {
  let joined = '';
  for (let i = 0; i < lines.length; i++) {
    const { text, join, indent } = lines[i];
    if (indent) joined += ' '.repeat(indent);
    if (i === lines.length - 1 || join === 'none') joined += text;
    else if (join === 'dehyphenate') joined += text.slice(0, -1);
    else joined += text + (join === 'break' ? '\n' : ' ');
  }
  return joined;
}
