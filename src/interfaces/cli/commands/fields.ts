import { type Command, Option } from 'commander';
import type { Page } from '../../../api/page.ts';
import { selectPages } from '../../../api/page-selection.ts';
import type { Field } from '../../../model/field.ts';
import { PAIR_OPTIONS } from '../../../model/options/forms.ts';
import type { OptionSpec } from '../../../model/options/spec.ts';
import { type DocumentFlags, defineDocumentCommand, type Job } from '../document-command.ts';
import { addOcrFlags } from '../flags.ts';
import { createFlag } from '../option-flags.ts';
import { inferFormat } from '../output-format.ts';
import { printNote, toJsonLine, toPrintable } from '../terminal.ts';

interface FieldFlags extends DocumentFlags {
  pairs?: boolean;
  checkboxes?: boolean;
  dataFont?: string;
  templateFont?: string;
  filled?: boolean;
  json?: boolean;
}

export function define(command: Command): void {
  defineDocumentCommand<FieldFlags>(command, async (job) => {
    const { pairs, checkboxes, dataFont, templateFont, filled, output, quiet } = job.flags;
    const json = job.flags.json ?? inferFormat(output, ['tsv', 'json']) === 'json';
    const print = <T>(items: T[], columns: (item: T) => unknown[]): string =>
      json ? toJsonLine(items, true) : items.map((item) => `${columns(item).map(cell).join('\t')}\n`).join('');
    if (checkboxes) {
      const found = await fromPages(job, (page) => page.checkboxes().filter(({ checked }) => checked || !filled));
      return print(found, ({ page, checked, label, group }) => [page, checked ? '☒' : '☐', label, group]);
    }
    if (pairs) {
      const found = await fromPages(job, (page) => page.pairs({ dataFont, templateFont }));
      if (found.length === 0 && !quiet)
        printNote('no pairs found; `pdfquarry info --per-page` lists the fonts to name');
      return print(found, ({ page, label, value, columnLabel }) => [
        page,
        label,
        value,
        columnLabel === label ? null : columnLabel,
      ]);
    }
    const all = await selectFields(job);
    if (all.length === 0 && !quiet) printNote('no interactive fields; for a flat form, try --pairs or --checkboxes');
    const fields = all.filter((field) => !filled || isFilled(field));
    return print(fields, ({ name, type, value, label }) => [name, type, value, label]);
  });
  const fontOption = (spec: OptionSpec & { flag: string }) =>
    createFlag(spec).implies({ pairs: true }).conflicts('checkboxes');
  addOcrFlags(command)
    .addOption(new Option('--pairs', 'labels and values as printed, for flat forms too').conflicts('checkboxes'))
    .option('--checkboxes', 'checkboxes: fields, drawn ones and symbols')
    .addOption(fontOption(PAIR_OPTIONS.dataFont))
    .addOption(fontOption(PAIR_OPTIONS.templateFont))
    .option('--filled', 'leave out what is empty or unchecked')
    .option('--json', 'print JSON instead of tab-separated lines');
}

const cell = (value: unknown): string => toPrintable(Array.isArray(value) ? value.join(', ') : String(value ?? ''));

const isFilled = ({ value }: Field): boolean => (Array.isArray(value) ? value.length > 0 : Boolean(value));

async function selectFields(job: Job): Promise<Field[]> {
  const pdf = await job.open();
  if (job.flags.pages === undefined) return pdf.fields();
  const pages = new Set(selectPages(job.flags.pages, pdf.pageCount));
  return (await pdf.fields()).filter(({ widgets }) => widgets.some(({ page }) => pages.has(page)));
}

async function fromPages<T>(job: Job, find: (page: Page) => T[]): Promise<(T & { page: number })[]> {
  const found = [];
  for await (const [page, number] of job.numberedPages()) {
    for (const item of find(page)) found.push({ page: number, ...item });
  }
  return found;
}
