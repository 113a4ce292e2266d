// `OCR_OPTIONS` for the interfaces that have no nested options: flags, query parameters and tool inputs.
import { OCR_OPTIONS } from './reading.ts';
import type { OptionSpecs } from './spec.ts';

export interface FlatOcrOptions {
  /** Reads scans and undecodable pages by OCR. Default true. */
  ocr?: boolean;
  /** Reads every page by OCR. */
  forceOcr?: boolean;
  /** Tesseract's language codes, such as `eng+deu`. */
  ocrLanguage?: string;
}

export const FLAT_OCR_OPTIONS = {
  forceOcr: {
    type: 'boolean',
    default: false,
    flag: '--force-ocr',
    description: 'read every page by OCR',
    details: "It sets `ocr.pages` to `'all'`.",
  },
  ocrLanguage: {
    type: 'string',
    pattern: '^\\w+(\\+\\w+)*$',
    expected: 'like eng+deu',
    default: OCR_OPTIONS.languages.default.join('+'),
    flag: '--ocr-language <codes>',
    description: "Tesseract's language codes, such as eng+deu",
    details: 'It sets `ocr.languages`.',
  },
  ocrData: {
    ...OCR_OPTIONS.languagePath,
    flag: '--ocr-data <directory>',
    isHostSetting: true,
    details: 'It sets `ocr.languagePath`.',
  },
} satisfies OptionSpecs;

/** The value of the library's `ocr` option. */
export function toOcrSetting({ ocr = true, forceOcr, ocrLanguage }: FlatOcrOptions, languagePath: string | undefined) {
  return ocr && ({ pages: forceOcr ? 'all' : 'needed', languages: ocrLanguage?.split('+'), languagePath } as const);
}
