// Marked-up text, lengths and colours as LaTeX.
import { MATH_COMMANDS, NBSP, parseSpans } from '../content/markup.mjs';

const ESCAPES = {
  ...Object.fromEntries(Array.from('#$%&_{}', (character) => [character, `\\${character}`])),
  ...Object.fromEntries(
    Object.entries(MATH_COMMANDS).map(([character, name]) => [character, `\\ensuremath{\\${name}}`]),
  ),
  '\\': '\\textbackslash{}',
  '^': '\\textasciicircum{}',
  '~': '\\textasciitilde{}',
  "'": '\\textquotesingle{}',
  '−': '\\ensuremath{-}',
  // Some fonts compose the euro sign from "C" and "=".
  '€': '{\\fontfamily{lmr}\\selectfont\\texteuro}',
  [NBSP]: '~',
  '\n': '\\\\{}',
};
const COMMANDS = {
  bold: '\\textbf',
  italic: '\\textit',
  superscript: '\\textsuperscript',
  subscript: '\\textsubscript',
};
const FAMILIES = { serif: '\\rmfamily', sans: '\\sffamily', mono: '\\ttfamily' };

/** The kern keeps pairs such as "--" from forming a ligature. */
const escapeText = (text) =>
  Array.from(
    text,
    (character, index) =>
      (character === text[index - 1] && '-,<>'.includes(character) ? '\\kern0pt' : '') +
      (ESCAPES[character] ?? character),
  ).join('');

export const formatText = (text) =>
  parseSpans(text)
    .map((span) =>
      span.style === 'plain' ? escapeText(span.text) : `${COMMANDS[span.style]}{${escapeText(span.text)}}`,
    )
    .join('');

export const formatMath = (text) =>
  parseSpans(text)
    .map(
      (span) =>
        ({ superscript: `^{${escapeText(span.text)}}`, subscript: `_{${escapeText(span.text)}}` })[span.style] ??
        escapeText(span.text),
    )
    .join('');

export const formatLength = (points) => `${points.toFixed(2)}bp`;
export const formatColor = (color) => `[rgb]{${color.map((part) => part.toFixed(2))}}`;
export const formatEmphasis = ({ isBold, isItalic }) => (isBold ? '\\bfseries ' : '') + (isItalic ? '\\itshape ' : '');
export const selectFont = (font, leading) =>
  `\\fontsize{${font.size.toFixed(1)}}{${(font.size * leading).toFixed(1)}}${FAMILIES[font.family]}${formatEmphasis(font)}\\selectfont `;
export const ALIGNMENTS = { left: '\\raggedright ', center: '\\centering ', right: '\\raggedleft ', justify: '' };
