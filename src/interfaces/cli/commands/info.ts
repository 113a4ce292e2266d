import type { Command } from 'commander';
import { type DocumentFlags, defineDocumentCommand, type Job } from '../document-command.ts';
import { inferFormat } from '../output-format.ts';
import { toJsonLine, toPrintable } from '../terminal.ts';

interface InfoFlags extends DocumentFlags {
  json?: boolean;
  outline?: boolean;
  perPage?: boolean;
  tags?: boolean;
}

export function define(command: Command): void {
  defineDocumentCommand<InfoFlags>(command, async (job) => {
    const json = job.flags.json ?? inferFormat(job.flags.output, ['text', 'json']) === 'json';
    const pdf = await job.open();
    const { pageCount, version, metadata, permissions, formType } = pdf;
    const info = {
      pageCount,
      version,
      metadata,
      permissions,
      formType,
      outline: job.flags.outline ? await pdf.flatOutline() : undefined,
      pages: job.flags.perPage || job.flags.tags || job.flags.pages ? await describePages(job) : undefined,
    };
    return json ? toJsonLine(info, true) : formatListing(info, '');
  })
    .option('--outline', 'add the bookmarks')
    .option('--per-page', 'add the size, boxes, fonts, links and annotations of each page')
    .option('--tags', "add each page's structure tree and marked content too")
    .option('--json', 'print JSON');
}

async function describePages(job: Job<InfoFlags>): Promise<object[]> {
  const pages = [];
  for await (const page of job.pages()) {
    const { number, label, width, height, rotation, boxes, engine, warnings } = page;
    const found = { fonts: page.fonts(), links: page.links(), annotations: page.annotations() };
    const tags = job.flags.tags && { structure: page.structure()?.roots ?? null, markedContent: page.markedContent() };
    pages.push({ number, label, width, height, rotation, boxes, engine, warnings, ...found, ...tags });
  }
  return pages;
}

/** An indented `name: value` line for everything that is present. */
function formatListing(values: object, indent: string): string {
  const lines = Object.entries(values).map(([key, value]) => {
    const name = `${indent}${Array.isArray(values) ? Number(key) + 1 : toPrintable(key)}:`;
    if (value === null || value === undefined) return '';
    if (typeof value !== 'object') return `${name} ${toPrintable(String(value))}\n`;
    const inner = formatListing(value, `${indent}  `);
    return inner && `${name}\n${inner}`;
  });
  return lines.join('');
}
