// Finds each occurrence of a cell's text on a page, whatever the drawing order and the line wrapping.
import { containsCenter, getDistance, rotatePoint, toBox, uniteBoxes } from './geometry.mjs';

const MAX_KERNING_EM = 0.14;
/** Text that is closer than this on a baseline probably belongs to the same cell. */
export const MAX_WORD_SPACE_EM = 0.45;
const MAX_SCRIPT_OFFSET_EM = 0.6;
const MAX_LINE_PITCH_EM = 2.3;
const MIN_LEADER_DOT_COUNT = 5;
const MIN_RULE_CHAR_COUNT = 8;
const MAX_LEADER_GAP_EM = 0.8;
const LEADER = new RegExp(`\\.{${MIN_LEADER_DOT_COUNT},}`, 'g');
/** Bounds the backtracking for one text in a table of repeated words. */
const MAX_SEARCH_STEP_COUNT = 20_000;

/** Removes the differences between markup and print: case, accents, spaces, dash and quote forms, LaTeX syntax. */
export function normalizeText(text) {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{Pd}−\u00ad]/gu, '-')
    .replace(/[‘’′`ʼ]/g, "'")
    .replace(/[“”"]/g, "''")
    .replace(/[∗⋆]/g, '*')
    .replaceAll('∆', 'δ')
    .replaceAll('◦', '∘')
    .replace(/[\s\p{M}\p{Cf}\\{}^_ˆ]/gu, '')
    .replace(LEADER, '');
}

const keyCache = new Map();

/** The visible characters of `page`, without spaces, dot leaders and rules that are drawn with characters. */
export function getVisibleChars(page) {
  const groups = [];
  for (const char of page.chars({ generated: false })) {
    if (char.hidden || !char.text.trim()) continue;
    const last = groups.at(-1)?.at(-1);
    const isRepeat = last?.text === char.text && /^[-.·…_=─]$/.test(char.text);
    if (isRepeat && getDistance(toBox(last), toBox(char)) < MAX_LEADER_GAP_EM * char.size) groups.at(-1).push(char);
    else groups.push([char]);
  }
  const getMinLength = ({ text }) => (/[.·…]/.test(text) ? MIN_LEADER_DOT_COUNT : MIN_RULE_CHAR_COUNT);
  return groups.filter((group) => group.length < getMinLength(group[0])).flat();
}

/** Groups `chars` into tokens: runs of one style with no space. `start`, `end` and `baseline` are in the token's frame. */
export function buildTokens(chars) {
  const tokens = [];
  let token;
  for (const char of chars) {
    const angle = (Math.round(char.angle) + 360) % 360;
    const [start, baseline] = rotatePoint(char.origin.x, char.origin.y, angle);
    const isContinuation =
      token?.run === char.run && Math.abs(start - token.end) < MAX_KERNING_EM * char.size && token.angle === angle;
    if (!isContinuation) {
      const { run, size } = char;
      token = { index: tokens.length, key: '', run, size, angle, start, end: start, baseline, box: toBox(char) };
      tokens.push(token);
    }
    token.key += keyCache.getOrInsertComputed(char.text, normalizeText);
    token.end = start + char.advance;
    token.box = uniteBoxes([token.box, toBox(char)]);
  }
  return tokens;
}

const isSameLine = (a, b) =>
  a.angle === b.angle && Math.abs(a.baseline - b.baseline) < MAX_SCRIPT_OFFSET_EM * Math.max(a.size, b.size);

export class TokenIndex {
  #tokensByInitial;
  #neighbors = new Map();
  #occurrences = new Map();

  constructor(tokens) {
    this.tokens = tokens.filter((token) => token.key);
    this.#tokensByInitial = Map.groupBy(this.tokens, (token) => token.key[0]);
  }

  /** The nearest tokens `before` and `after` `token` on its line, and `drawnNext`, its successor in drawing order. */
  getNeighbors(token) {
    return this.#neighbors.getOrInsertComputed(token, () => {
      let before, after, drawnNext;
      for (const other of this.tokens) {
        if (other.index > token.index) drawnNext ??= other;
        if (other === token || !isSameLine(token, other)) continue;
        if (other.start > token.start) after = after?.start <= other.start ? after : other;
        else before = before?.end >= other.end ? before : other;
      }
      return { before, after, drawnNext };
    });
  }

  /** The tokens that start with `initial` and can follow the last token of `path` within one cell. */
  #findSuccessors(path, initial) {
    const last = path.at(-1);
    const { after, drawnNext } = this.getNeighbors(last);
    const end = Math.max(...path.map((token) => token.end));
    return (this.#tokensByInitial.get(initial) ?? []).filter((token) => {
      if (token.angle !== last.angle) return false;
      const pitch = (token.baseline - last.baseline) / Math.max(token.size, last.size);
      const isStacked = Math.abs(pitch) < MAX_LINE_PITCH_EM && Math.abs(token.start - last.end) < 3 * last.size;
      const isNextLine = pitch >= MAX_SCRIPT_OFFSET_EM && pitch < MAX_LINE_PITCH_EM && token.start < end + last.size;
      return (token === after || isNextLine || (token === drawnNext && isStacked)) && !path.includes(token);
    });
  }

  #buildOccurrence(tokens) {
    const box = uniteBoxes(tokens.map((token) => token.box));
    const members = new Set(tokens);
    const isAxisAligned = tokens[0].angle % 90 === 0;
    const isForeign = (token) =>
      token.angle === tokens[0].angle && containsCenter(box, token.box) && !members.has(token);
    if (tokens.length > 1 && isAxisAligned && this.tokens.some(isForeign)) return null;
    const isIsolated = tokens.every((token) => this.findAdjacent(token).every((other) => members.has(other)));
    return { tokens, box, isIsolated };
  }

  /** The tokens within a word space of `token` on its line. */
  findAdjacent(token) {
    const { before, after } = this.getNeighbors(token);
    const maxGap = MAX_WORD_SPACE_EM * token.size;
    return [token.start - before?.end < maxGap && before, after?.start - token.end < maxGap && after].filter(Boolean);
  }

  /** Each `{ tokens, box, isIsolated }` that spells `key`, a result of `normalizeText`, and encloses no other text. */
  findOccurrences(key) {
    return this.#occurrences.getOrInsertComputed(key, () => {
      const occurrences = new Map();
      let stepCount = 0;
      const extendPath = (path, offset) => {
        if (offset === key.length) {
          const id = path.map((token) => token.index).sort();
          occurrences.getOrInsertComputed(id.join(), () => this.#buildOccurrence(path));
          return;
        }
        const successors = offset ? this.#findSuccessors(path, key[offset]) : this.#tokensByInitial.get(key[0]);
        for (const token of successors ?? []) {
          const isHyphenated = token.key.length > 1 && token.key.endsWith('-');
          for (const text of isHyphenated ? [token.key, token.key.slice(0, -1)] : [token.key]) {
            if (key.startsWith(text, offset) && stepCount++ < MAX_SEARCH_STEP_COUNT)
              extendPath([...path, token], offset + text.length);
          }
        }
        // A hyphen that a line break inserted can be a token of its own.
        const hyphen = offset > 0 && key[offset] !== '-' && this.getNeighbors(path.at(-1)).after;
        if (hyphen?.key === '-' && hyphen.start - path.at(-1).end < MAX_KERNING_EM * hyphen.size)
          extendPath([...path, hyphen], offset);
      };
      if (key) extendPath([], 0);
      return [...occurrences.values()].filter(Boolean);
    });
  }
}
