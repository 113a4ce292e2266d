// Inline styles inside a string: a private-use character switches the style until the next one.
// "\n" forces a line break, and NBSP prevents one.
const STYLES = ['plain', 'bold', 'italic', 'superscript', 'subscript'];
const FIRST_SWITCH = 0xe000;

export const NBSP = '\u00a0';

export const applyStyle = (style, text) => `${String.fromCharCode(FIRST_SWITCH + STYLES.indexOf(style))}${text}\ue000`;

/** `text` as `{ style, text }` spans. */
export const parseSpans = (text) =>
  text
    .split(/(?=[\ue000-\ue004])/)
    .map((part) => {
      const style = STYLES[part.charCodeAt(0) - FIRST_SWITCH];
      return style ? { style, text: part.slice(1) } : { style: 'plain', text: part };
    })
    .filter((span) => span.text);

export const toPlainText = (text) =>
  text
    .replace(/[\ue000-\ue004]/g, '')
    .replace(/\s+/g, ' ')
    .trim();

export const preventBreaks = (text) => text.replaceAll(' ', NBSP);

const GREEK = { α: 'alpha', β: 'beta', γ: 'gamma', δ: 'delta', η: 'eta', θ: 'theta', λ: 'lambda', ν: 'nu', π: 'pi' };
const OPERATORS = { '±': 'pm', '×': 'times', '≤': 'leq', '≥': 'geq', '≈': 'approx', '∈': 'in', '∞': 'infty' };
const MARKS = { '↑': 'uparrow', '↓': 'downarrow', '→': 'rightarrow', '✓': 'checkmark', '∗': 'ast', '·': 'cdot' };

/** The TeX math command for each symbol that all producers can print. */
export const MATH_COMMANDS = { ...GREEK, ρ: 'rho', σ: 'sigma', τ: 'tau', ω: 'omega', ...OPERATORS, ...MARKS };

const UNPRINTABLE = new RegExp(`[^\\n -~À-ÿ°§£€¥•†‡–—−‘’“”${Object.keys(MATH_COMMANDS).join('')}]`, 'gu');

/** `text` with each character that a producer cannot print replaced by its base letter, or by "x". */
export const toPrintableText = (text) =>
  text
    .replace(/[^\S\n]/g, ' ')
    .replaceAll('‐', '-')
    .replace(UNPRINTABLE, (character) => character.normalize('NFKD').match(/[!-~]+/)?.[0] ?? 'x');
