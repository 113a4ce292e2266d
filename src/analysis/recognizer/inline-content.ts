// The text of HTML elements as lines of spans. Markup that a span cannot express is dropped, and its text is kept.
import type { Element, ElementContent } from 'hast';
import type { Box } from '../../model/box.ts';
import type { BlockLine } from '../../model/result.ts';
import type { Span } from '../../model/text.ts';
import { readTexSource } from '../formulas/tagged/tex-source.ts';

/** Where recognized text is, and the type size that it is given. */
export interface Placement {
  box: Box;
  size: number;
}

type Style = Partial<Pick<Span, 'bold' | 'italic' | 'monospace' | 'script' | 'strikethrough' | 'latex'>>;

const STYLES = new Map<string, Style>([
  ['strong', { bold: true }],
  ['b', { bold: true }],
  ['em', { italic: true }],
  ['i', { italic: true }],
  ['code', { monospace: true }],
  ['del', { strikethrough: true }],
  ['s', { strikethrough: true }],
  ['sup', { script: 'super' }],
  ['sub', { script: 'sub' }],
]);
/** Their content is not text of the page. */
const IGNORED_TAGS = new Set(['script', 'style', 'template']);
const LINE_TAGS = new Set(['br', 'p', 'div', 'li', 'tr']);
const CONTROL_CHARACTERS = /[^\P{Cc}\n]/gu;

export const getPlainText = (node: ElementContent): string =>
  node.type === 'element'
    ? node.children.map(getPlainText).join('')
    : node.type === 'text'
      ? node.value.replace(CONTROL_CHARACTERS, ' ')
      : '';

export const isMath = ({ properties }: Element): boolean => String(properties.className).includes('language-math');

/** Null unless `source` is standard mathematics, since writers do not escape LaTeX. */
export const checkLatex = (source: string): string | null => readTexSource(`$${source}$`);

export function createSpan(text: string, style: Style, { box, size }: Placement): Span {
  const plain = { font: '', size, bold: false, italic: false, monospace: false, color: null, script: null };
  return { text, ...box, ...plain, ...style };
}

export function createLine(spans: Span[], { box }: Placement): BlockLine {
  const text = spans.map((span) => span.text).join('');
  const words = text.split(' ').flatMap((word) => (word ? [{ text: word, ...box }] : []));
  return { text, ...box, spans, words };
}

/** The lines of `nodes`, with single spaces and without empty ones. */
export function buildLines(nodes: readonly ElementContent[], placement: Placement): BlockLine[] {
  const rows: Span[][] = [[]];
  const addText = (raw: string, style: Style): void => {
    const row = rows[rows.length - 1];
    const spaced = raw.replace(/\s+/g, ' ');
    const text = row.length === 0 || row[row.length - 1].text.endsWith(' ') ? spaced.trimStart() : spaced;
    if (text) row.push(createSpan(text, style, placement));
  };
  const visit = (node: ElementContent, style: Style): void => {
    if (node.type !== 'element') addText(getPlainText(node), style);
    else if (node.tagName === 'img') addText(String(node.properties.alt ?? '').replace(CONTROL_CHARACTERS, ' '), style);
    else if (isMath(node)) {
      const source = getPlainText(node).trim();
      const latex = checkLatex(source);
      addText(source, latex === null ? style : { latex });
    } else if (!IGNORED_TAGS.has(node.tagName)) {
      if (LINE_TAGS.has(node.tagName)) rows.push([]);
      for (const child of node.children) visit(child, { ...style, ...STYLES.get(node.tagName) });
      if (LINE_TAGS.has(node.tagName)) rows.push([]);
      else if (node.tagName === 'td' || node.tagName === 'th') addText(' ', style);
    }
  };
  for (const node of nodes) visit(node, {});
  return rows.flatMap((row) => {
    const last = row.at(-1);
    if (last) last.text = last.text.trimEnd();
    const spans = row.filter(({ text }) => text !== '');
    return spans.length > 0 ? [createLine(spans, placement)] : [];
  });
}
