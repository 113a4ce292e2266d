// The words that open captions and notes.
import { getClassAt, LOWER_CASE, NOTE_SIGN } from './character-classes.ts';

export const NO_LABEL = 0;
export const NOTE_LABEL = 1;
export const FIGURE_LABEL = 2;
export const TABLE_LABEL = 3;

const TABLE_WORDS = `table t_a_b_l_e tab tableau tabelle tabla tabella tabela tabel tabell tablo taulukko cuadro quadro exhibit
schedule таблица табл πίνακας جدول טבלה 表 표`;
const FIGURE_WORDS = `figure fig figs figura figuur figur abbildung abb rysunek rys chart graph graphique gráfico grafico grafik
diagram diagramme diagrama plate photo map scheme listing algorithm illustration рисунок рис σχήμα شكل איור 図 图 圖 그림`;
const NOTE_WORDS = `note notes source sources abbreviation abbreviations key legend quelle quellen fuente fuentes fonte nota notas
注 资料来源 出典`;
const toAlternatives = (words: string): string => words.replace(/\s/g, '|').replaceAll('_', ' ');

const NUMBER = '(?:[A-Z]{0,2}[-.–]? ?\\d+(?:[-.–]\\d+)*[a-z]?|[IVXLC]+\\b|(?<= )[A-Z]\\b)';
const LABEL = new RegExp(
  `^(?:(?:supplementa\\w+|appendix|annex|extended data|other|data) )?(?:(?:(${toAlternatives(TABLE_WORDS)})|(${toAlternatives(FIGURE_WORDS)}))` +
    `(?:\\. ?| |(?![a-z]))${NUMBER}|(?:${toAlternatives(NOTE_WORDS)}) ?[:.：—])`,
  'i',
);

export interface Label {
  kind: number;
  /** The number of characters in the label and its number. */
  length: number;
}

const NONE: Label = { kind: NO_LABEL, length: 0 };

/** The label that `text` starts with. "Table 2 shows" starts a sentence, and has none. */
export function findLabel(text: string): Label {
  if (getClassAt(text, 0) === NOTE_SIGN && text.length > 3) return { kind: NOTE_LABEL, length: 1 };
  const match = LABEL.exec(text);
  if (match === null) return NONE;
  const { length } = match[0];
  if (match[1] === undefined && match[2] === undefined) return { kind: NOTE_LABEL, length };
  const next = text.charCodeAt(length);
  const isHiragana = next >= 0x3040 && next <= 0x309f;
  const goesOn =
    text[length] === ',' ||
    isHiragana ||
    (text[length] === ' ' &&
      !text.startsWith('continued', length + 1) &&
      getClassAt(text, length + 1) === LOWER_CASE &&
      getClassAt(text, length + 2) === LOWER_CASE);
  return goesOn ? NONE : { kind: match[1] === undefined ? FIGURE_LABEL : TABLE_LABEL, length };
}

/** True if `text` starts with the label of a table or a figure. */
export const startsWithCaptionLabel = (text: string): boolean => findLabel(text).kind >= FIGURE_LABEL;
