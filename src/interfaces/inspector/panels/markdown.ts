import type { MappedMarkdown, PageResult } from '../../../index.ts';
import type { Sheet } from '../analysis/analysis.ts';
import { createEmptyState, formatCount, html } from '../dom.ts';
import type { Links } from '../page/links.ts';
import type { Panel, PanelContext } from './panel.ts';

/** Lines with no blank one between them. */
const PARAGRAPH = /[^\n]+(?:\n[^\n]+)*/g;
/** The source map has one entry for a formula, with any punctuation beside it. */
const FORMULA = /(?<!\\)\$.+\$/s;
const DISPLAYED_FORMULA = /^\$\$(.+)\$\$$/s;

function getClassName(paragraph: string): string {
  if (paragraph.startsWith('#')) return 'heading';
  return /^(?:\||<table>|```)/.test(paragraph) ? 'wide' : '';
}

/** Why a page's Markdown has no text. */
function explainEmptyPage({ warnings, hidden }: Sheet, { blocks }: PageResult): string {
  const codes = warnings.map(({ code }) => code);
  if (codes.includes('PAGE_FAILED')) return 'The page could not be read.';
  if (codes.includes('XFA_PLACEHOLDER'))
    return 'It is the placeholder of an XFA form. The Fields tab has the form’s data.';
  if (codes.includes('NEEDS_OCR')) return 'It needs OCR, which the pdfquarry command has and a browser does not.';
  const visible = blocks.some(({ text }) => text !== '')
    ? 'Its only visible text is page headers, footers and the like, which Markdown leaves out.'
    : 'It has no visible text.';
  return hidden.length > 0
    ? `${visible} The Hidden tab has ${formatCount(hidden.length, 'text')} that a reader cannot see.`
    : visible;
}

type FormulaRenderer = (latex: string) => HTMLElement;

/** KaTeX builds MathML nodes, which the browser sets, so it needs no fonts and parses no HTML. */
async function loadFormulaRenderer(): Promise<FormulaRenderer> {
  const { default: katex } = await import('katex');
  return (latex) => {
    const element = html('div', { class: 'formula' });
    try {
      katex.render(latex, element, { displayMode: true, output: 'mathml', strict: 'ignore' });
    } catch {
      element.hidden = true;
    }
    return element;
  };
}

/** The Markdown as it is written, with each word tied to its box, and each displayed formula typeset under its LaTeX. */
function createMarkdownView({ markdown, sourceMap }: MappedMarkdown, links: Links, renderFormula?: FormulaRenderer) {
  const panel = html('div', { class: 'markdown' });
  let next = 0;
  for (const { 0: text, index } of markdown.matchAll(PARAGRAPH)) {
    const paragraph = panel.appendChild(html('div', { class: getClassName(text) }));
    const first = next;
    let written = index;
    for (; next < sourceMap.length && sourceMap[next].start < index + text.length; next++) {
      const word = sourceMap[next];
      const source = markdown.slice(word.start, word.end);
      const span = html('span', { class: FORMULA.test(source) ? 'word math' : 'word' }, source);
      paragraph.append(markdown.slice(written, word.start), links.add(span, word));
      written = word.end;
    }
    paragraph.append(markdown.slice(written, index + text.length));
    const latex = DISPLAYED_FORMULA.exec(text)?.[1];
    if (latex && renderFormula) panel.append(links.add(renderFormula(latex), ...sourceMap.slice(first, next)));
  }
  return panel;
}

export const createMarkdownPanel = ({ file, work, links }: PanelContext): Panel => ({
  async load(sheet) {
    const { result, markdown } = await file.analysis.readPage(sheet.number, work.edits.corrections);
    if (markdown.sourceMap.length === 0) {
      // Its Markdown may still have the placeholders of figures.
      const emptyState = createEmptyState('No text for this page', explainEmptyPage(sheet, result));
      const placeholders = markdown.markdown ? [createMarkdownView(markdown, links)] : [];
      return { build: () => html('div', {}, [...placeholders, emptyState]) };
    }
    const renderFormula = result.blocks.some(({ latex }) => latex) ? await loadFormulaRenderer() : undefined;
    return { build: () => createMarkdownView(markdown, links, renderFormula), getText: () => markdown.markdown };
  },
});
