// The conventional names of sections, which mark a heading in any style.

export const NO_SECTION_NAME = 0;
/** The name of a section before the body, which has no subsections of the body under it. */
export const FRONT_MATTER = 1;
export const BACK_MATTER = 2;
export const BODY_SECTION = 3;

const NAMES: [kind: number, names: string][] = [
  [
    FRONT_MATTER,
    `abstract,contents,table of contents,list of figures,list of tables,preface,foreword,executive summary,résumé,resumen,resumo,
list of abbreviations,zusammenfassung,inhalt,inhaltsverzeichnis,sommaire,table des matières,índice,содержание,目次,目录,摘要`,
  ],
  [
    BACK_MATTER,
    `references,bibliography,literature cited,acknowledgments,acknowledgements,acknowledgment,acknowledgement,appendix,index,
funding,author contributions,competing interests,conflicts of interest,conflict of interest,supporting information,
supplementary material,supplementary materials,supplementary information,supplementary data,additional information,
authors' contributions,authors’ contributions,conflict of interests,declarations,declaration of competing interest,disclosure,
data availability,data availability statement,ethics statement,author details,author information,
literatur,literaturverzeichnis,références,bibliographie,referencias,referências,参考文献`,
  ],
  [
    BODY_SECTION,
    `introduction,background,overview,related work,methods,method,methodology,materials and methods,results,discussion,
material and methods,experiments,experimental,results and discussion,concluding remarks,conclusion,conclusions,summary,einleitung,introducción,introdução,введение,заключение,はじめに,引言`,
  ],
];
const KINDS = new Map(NAMES.flatMap(([kind, names]) => names.split(/,\n?/).map((name) => [name, kind] as const)));
const MAX_NAME_LENGTH = 34;

/** The kind of section that `words`, a heading without its number, conventionally names. */
export function classifySectionName(words: string): number {
  if (words.length > MAX_NAME_LENGTH) return NO_SECTION_NAME;
  const name = words.endsWith(':') || words.endsWith('.') ? words.slice(0, -1) : words;
  return KINDS.get(name.toLowerCase()) ?? NO_SECTION_NAME;
}
