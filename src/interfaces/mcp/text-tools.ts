// The tools that return a document's text.
import { createOptionError } from '../../model/option-checks.ts';
import { type OptionSpecs, pickOptions } from '../../model/options/spec.ts';
import type { Result } from '../../model/result.ts';
import { toHtml, toMarkdown } from '../../output/public.ts';
import { getBlockBoxes, QualityIndex } from '../../output/quality-index.ts';
import { buildSections, selectSection } from '../../output/sections.ts';
import { OPTIONS, pickMarkupOptions } from '../batch/options.ts';
import { TEXT_OUTPUT } from './output-schemas.ts';
import { findJsonEnd, findTextEnd } from './paging.ts';
import { buildTextResponse } from './responses.ts';
import { OFFSET_INPUT, PATH_INPUT, type Tool, WHOLE_DOCUMENT_INPUTS } from './tool.ts';

const PARSE_FORMATS = ['markdown', 'text', 'html', 'json'] as const;

/** The options of all of `PARSE_FORMATS`. One that only some formats take names them in its description. */
const PARSE_OPTIONS: OptionSpecs = Object.fromEntries(
  PARSE_FORMATS.flatMap((format) => Object.entries(OPTIONS[format])).map(([name, spec]) => {
    const formats = PARSE_FORMATS.filter((format) => name in OPTIONS[format]);
    const suffix = formats.length < PARSE_FORMATS.length ? `; only for format ${formats.join(' or ')}` : '';
    return [name, { ...spec, description: spec.description + suffix }];
  }),
);

const getQualityReport = (result: Result) => new QualityIndex(result).getReport(getBlockBoxes(result));

export const parse: Tool = {
  description: 'Read a PDF, or a range of its pages, as Markdown, plain text, HTML, or JSON with boxes.',
  inputs: {
    ...PATH_INPUT,
    format: { choices: PARSE_FORMATS, default: 'markdown', description: 'the output format' },
    ...PARSE_OPTIONS,
    ...OFFSET_INPUT,
  },
  outputSchema: TEXT_OUTPUT,
  async run(call) {
    const { input, source, offset, cache } = call;
    const { format = 'markdown' } = input;
    const options = pickOptions(input, OPTIONS[format]);
    const ignored = Object.keys(input).filter((name) => name in PARSE_OPTIONS && !(name in options));
    const remarks = [
      ignored.length > 0 && `Ignored, because format ${format} has no such option: ${ignored.join(', ')}.`,
    ];
    if (format === 'text') {
      const { value, summary } = await cache.getText(source, format, options, call);
      return buildTextResponse(value, offset, findTextEnd, { ...summary, remarks });
    }
    const output = await cache.getResult(source, options, call);
    const text = output.derive(JSON.stringify([format, options]), (result) => {
      if (format === 'json') return `${JSON.stringify(result)}\n`;
      return (format === 'html' ? toHtml : toMarkdown)(result, pickMarkupOptions(options));
    });
    const { diagnostics } = output.derive('quality', getQualityReport);
    const findEnd = format === 'json' ? findJsonEnd : findTextEnd;
    return buildTextResponse(text, offset, findEnd, { ...output.summary, diagnostics, remarks });
  },
};

export const readSection: Tool = {
  description: 'Read one section from outline, with its subsections, as Markdown with a marker for each page.',
  inputs: {
    ...PATH_INPUT,
    section: { type: 'integer', minimum: 0, isRequired: true, description: 'its number in outline' },
    ...WHOLE_DOCUMENT_INPUTS,
    ...OFFSET_INPUT,
  },
  outputSchema: TEXT_OUTPUT,
  async run(call) {
    const { input, source, offset, cache } = call;
    const { section: index = 0 } = input;
    const output = await cache.getResult(source, input, call);
    const sections = output.derive('sections', buildSections);
    if (index >= sections.length)
      throw createOptionError('section', `less than the section count (${sections.length})`, index);
    const { text, report } = output.derive(`section ${index}`, (result) => {
      const selection = selectSection(result, sections[index]);
      return { text: toMarkdown(selection, { pageMarkers: true }), report: getQualityReport(selection) };
    });
    return buildTextResponse(text, offset, findTextEnd, { ...output.summary, ...report });
  },
};
