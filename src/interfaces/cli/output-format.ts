// The format that the extension of `-o` implies, for every command.
import { extname } from 'node:path';
import { PdfError } from '../../model/errors.ts';

/** The first extension of a format is the one for derived file names. */
const EXTENSIONS = {
  text: ['.txt'],
  markdown: ['.md', '.markdown'],
  html: ['.html', '.htm'],
  json: ['.json'],
  ndjson: ['.ndjson', '.jsonl'],
  csv: ['.csv'],
  tsv: ['.tsv', '.tab'],
  xlsx: ['.xlsx'],
  pdf: ['.pdf'],
  png: ['.png'],
  jpeg: ['.jpg', '.jpeg'],
  svg: ['.svg'],
};

export type OutputFormat = keyof typeof EXTENSIONS;

/** Formats that no command writes, and that other programs would expect from these extensions. */
const UNSUPPORTED_EXTENSION =
  /^\.(?:xls[mb]?|od[stp]|docx?|pptx?|rtf|epub|xml|xhtml|ya?ml|tex|parquet|zip|gz|gif|webp|avif|tiff?|bmp)$/;

const BINARY_FORMATS: readonly OutputFormat[] = ['pdf', 'png'];

export const getExtension = (format: OutputFormat): string => EXTENSIONS[format][0];

/**
 * The one of `formats` that the extension of `output` names. The first is the default: with no extension, or if it is
 * textual, with `.txt` or an unknown extension. Throws BAD_OPTION for the extension of any other format.
 */
export function inferFormat<Format extends OutputFormat>(
  output: string | undefined,
  formats: readonly Format[],
): Format {
  const extension = extname(output ?? '').toLowerCase();
  const named = formats.find((format) => EXTENSIONS[format].includes(extension));
  if (named) return named;
  const isKnown = UNSUPPORTED_EXTENSION.test(extension) || Object.values(EXTENSIONS).flat().includes(extension);
  const allowsDefault = !BINARY_FORMATS.includes(formats[0]) && (extension === '.txt' || !isKnown);
  if (extension === '' || allowsDefault) return formats[0];
  throw new PdfError('BAD_OPTION', `-o must end in ${formats.map(getExtension).join(' or ')}, not ${extension}`);
}
