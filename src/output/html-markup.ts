import { createInsertion, type Edit, sortEdits } from './edits.ts';
import type { FormulaRange } from './formulas.ts';
import { escapeHtml, findHtmlEscapes } from './html-escape.ts';
import type { JoinedText } from './joined-text.ts';
import { findStrikes, type InlineMarks, STYLE_TAGS, visitMarks } from './styles.ts';

/** The tags that spell the marks of `text`, from `from` on. */
export function buildHtmlMarkup(text: string, from: number, marks: InlineMarks): Edit[] {
  const edits: Edit[] = [];
  visitMarks(text, from, marks, {
    openLink: ({ start, value }) => edits.push(createInsertion(start, `<a href="${escapeHtml(value)}">`)),
    closeLink: ({ end }) => edits.push(createInsertion(end, '</a>')),
    openStrike({ start }) {
      edits.push(createInsertion(start, '<del>'));
      return '</del>';
    },
    closeStrike: ({ end }, markup) => edits.push(createInsertion(end, markup)),
    style: ({ start, end, value }) =>
      edits.push(createInsertion(start, STYLE_TAGS[value][0]), createInsertion(end, STYLE_TAGS[value][1])),
    reference: ({ start, end }, label) =>
      edits.push(createInsertion(start, `<sup><a href="#note-${label}">`), createInsertion(end, '</a></sup>')),
  });
  return edits;
}

/** The edits that turn a code block into the content of a `<pre>` element, with `<del>` around struck text. */
export function getCodeEdits(joinedText: JoinedText): Edit[] {
  const marks = { styles: [], links: [], strikes: findStrikes(joinedText), footnotes: undefined };
  return sortEdits(buildHtmlMarkup(joinedText.text, 0, marks).concat(findHtmlEscapes(joinedText.text, 0, '\n')));
}

/** LaTeX is written with the classes and delimiters that Pandoc uses, which MathJax and KaTeX's auto-render read. */
export function writeHtmlFormula({ source, syntax }: FormulaRange): string {
  const escaped = escapeHtml(source);
  if (syntax === 'text') return escaped;
  return `<span class="math ${syntax}">${syntax === 'inline' ? `\\(${escaped}\\)` : `\\[${escaped}\\]`}</span>`;
}
