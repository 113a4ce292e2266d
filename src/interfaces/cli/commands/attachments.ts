import type { Command } from 'commander';
import { OutputDirectory, sanitizeFileName } from '#platform/output';
import { selectPages } from '../../../api/page-selection.ts';
import { getErrorMessage, PdfError } from '../../../model/errors.ts';
import { type DocumentFlags, defineDocumentCommand } from '../document-command.ts';
import { inferFormat } from '../output-format.ts';
import { toJsonLine, toPrintable } from '../terminal.ts';

interface AttachmentFlags extends DocumentFlags {
  out?: string;
  json?: boolean;
}

export function define(command: Command): void {
  defineDocumentCommand<AttachmentFlags>(command, async (job) => {
    const { out, output, pages } = job.flags;
    const json = job.flags.json ?? inferFormat(output, ['text', 'json']) === 'json';
    const pdf = await job.open();
    const selectedPages = pages === undefined ? null : new Set<number | null>(selectPages(pages, pdf.pageCount));
    // An attachment does not depend on options, so a different one under the same name is never an earlier version.
    const directory = out === undefined ? null : new OutputDirectory(out);
    const listed = [];
    const failures: string[] = [];
    for (const { bytes, ...attachment } of await pdf.attachments()) {
      if (selectedPages && !selectedPages.has(attachment.page)) continue;
      try {
        listed.push({ ...attachment, file: await directory?.save(sanitizeFileName(attachment.name), await bytes()) });
      } catch (error) {
        if (!(error instanceof PdfError && error.code === 'DAMAGED')) throw error;
        failures.push(`${attachment.name} (${getErrorMessage(error)})`);
      }
    }
    if (failures.length > 0)
      throw new PdfError('DAMAGED', `saved ${listed.length}, but cannot read ${failures.join(', ')}`);
    return json ? toJsonLine(listed, true) : listed.map(({ name, file }) => `${toPrintable(file ?? name)}\n`).join('');
  })
    .option('--out <directory>', 'save the files here; without it they are only listed')
    .option('--json', 'print JSON');
}
