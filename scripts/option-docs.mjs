// Rewrites the option tables in docs/ from the declarations in src/model/options: `node scripts/option-docs.mjs`.
// A table follows a comment that names its declaration, and optionally a prefix: `<!-- options: OCR_OPTIONS ocr. -->`.
import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { OPERATIONS } from '../src/interfaces/batch/formats.ts';
import { OPTIONS } from '../src/interfaces/batch/options.ts';

const modules = await Promise.all(globSync('src/model/options/*.ts').map((path) => import(pathToFileURL(path).href)));
const DECLARATIONS = Object.assign({}, ...modules);
const MARKED_TABLE = /^(<!-- options: (\w+)(?: (\S+))? -->)\n+(?:\|.*\n)*/gm;

const formatCode = (text) => `\`${text}\``;

function formatLiteral(value) {
  if (Array.isArray(value)) return `[${value.map(formatLiteral).join(', ')}]`;
  return typeof value === 'string' ? `'${value}'` : String(value);
}

function formatDefault(spec) {
  if (spec.default === undefined) return spec.defaultText ?? '';
  return formatCode(formatLiteral(spec.default)) + (spec.flagScale ? ` (${spec.default / spec.flagScale} s)` : '');
}

/** Of a flag with two names, the last is the primary one. */
const formatFlag = ({ flag, env }) => [flag?.split(', ').at(-1), env].filter(Boolean).map(formatCode).join(', ');

const formatMeaning = ({ description, details }) =>
  [`${description[0].toUpperCase()}${description.slice(1)}.`, details].filter(Boolean).join(' ');

/** Omits the columns that are empty, and pads the others as Biome formats them. */
function formatTable(header, rows) {
  const columns = header
    .map((title, index) => ({ index, width: Math.max(title.length, ...rows.map((row) => row[index].length)) }))
    .filter(({ index }) => rows.some((row) => row[index]));
  const formatRow = (row, fill) =>
    `| ${columns.map(({ index, width }) => (row[index] ?? '').padEnd(width, fill)).join(' | ')} |\n`;
  return [formatRow(header, ' '), formatRow([], '-'), ...rows.map((row) => formatRow(row, ' '))].join('');
}

function formatOptionTable(specs, prefix = '') {
  const rows = Object.entries(specs).map(([name, spec]) => [
    formatCode(prefix + name),
    formatFlag(spec),
    formatDefault(spec),
    formatMeaning(spec),
  ]);
  return formatTable(['Option', 'Flag', 'Default', 'Meaning'], rows);
}

/** Each operation with the options that `tables`, which has only the shared ones, lacks. */
function formatOperationTable(isListed) {
  const rows = Object.entries(OPERATIONS)
    .filter(([, operation]) => isListed(operation))
    .map(([name, { extension, summary }]) => {
      const ownNames = Object.keys(OPTIONS[name]).filter((option) => !(option in OPTIONS.tables));
      return [formatCode(name), extension ? formatCode(extension) : '', summary, ownNames.map(formatCode).join(', ')];
    });
  return formatTable(['Name', 'Extension', 'Output', 'Own options'], rows);
}

/** `markdown` with its marked tables up to date. */
export function updateOptionTables(markdown) {
  return markdown.replace(MARKED_TABLE, (_, comment, name, prefix) => {
    if (name === 'FORMATS') return `${comment}\n\n${formatOperationTable(({ extension }) => extension)}`;
    if (name === 'QUERIES') return `${comment}\n\n${formatOperationTable(({ extension }) => !extension)}`;
    if (!DECLARATIONS[name]) throw new Error(`src/model/options does not export ${name}`);
    return `${comment}\n\n${formatOptionTable(DECLARATIONS[name], prefix)}`;
  });
}

if (import.meta.main) {
  for (const path of globSync('docs/*.md')) writeFileSync(path, updateOptionTables(readFileSync(path, 'utf8')));
}
