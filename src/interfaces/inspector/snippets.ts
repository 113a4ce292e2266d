// The commands and the code that give what is on show. The password itself is never written out.
import type { TableCorrection, Template, TemplateName } from '../../index.ts';
import { copyText, createButton, createSection, html } from './dom.ts';
import type { OpenFile } from './open-file.ts';

type FileInfo = Pick<OpenFile, 'path' | 'needsPassword'>;

/** One correction to a line. */
export const formatCorrections = (corrections: readonly TableCorrection[]): string =>
  `[\n${corrections.map((correction) => `  ${JSON.stringify(correction)}`).join(',\n')}\n]`;

export function buildTablesCode({ path, needsPassword }: FileInfo, corrections: readonly TableCorrection[]): string {
  const isCorrected = corrections.length > 0;
  const options = [isCorrected && 'corrections', needsPassword && 'password: process.env.PDFQUARRY_PASSWORD'].filter(
    Boolean,
  );
  return [
    "import { extract, toCsv } from 'pdfquarry';",
    '',
    ...(isCorrected ? [`const corrections = ${formatCorrections(corrections)};`] : []),
    `const { tables } = await extract(${JSON.stringify(path)}${options.length > 0 ? `, { ${options.join(', ')} }` : ''});`,
    'console.log(toCsv(tables));',
  ].join('\n');
}

export const buildTablesCommand = (file: FileInfo, corrections: readonly TableCorrection[]): string =>
  buildCommand('tables', file, corrections.length > 0 ? ['--corrections', JSON.stringify(corrections)] : []);

export const buildRecordsCommand = (file: FileInfo, template: TemplateName | Template): string =>
  buildCommand('records', file, ['--template', typeof template === 'string' ? template : JSON.stringify(template)]);

function buildCommand(name: string, { path, needsPassword }: FileInfo, flags: string[]): string {
  const words = [path.startsWith('-') ? `./${path}` : path, ...flags].map(quoteShellWord);
  return ['npx pdfquarry', name, ...words, ...(needsPassword ? ['--password "$PDFQUARRY_PASSWORD"'] : [])].join(' ');
}

/** One word that a POSIX shell leaves alone. */
const quoteShellWord = (word: string): string =>
  /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

export function createSnippet(title: string, remark: string, text: string): HTMLElement {
  const copyButton = createButton(`Copy ${title.toLowerCase()}`, (self) => copyText(text, self));
  return createSection(title, remark, [copyButton], html('pre', { class: 'snippet' }, text));
}
