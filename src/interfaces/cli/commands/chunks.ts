import type { Command } from 'commander';
import { CHUNK_OPTIONS } from '../../../model/options/output.ts';
import { toChunks } from '../../../output/chunks/index.ts';
import { defineDocumentCommand } from '../document-command.ts';
import { addAnalysisFlags } from '../flags.ts';
import { addFlags, readFlags } from '../option-flags.ts';
import { inferFormat } from '../output-format.ts';
import { toJsonLine } from '../terminal.ts';

export function define(command: Command): void {
  defineDocumentCommand(command, async (job) => {
    const format = inferFormat(job.flags.output, ['ndjson', 'json']);
    const chunks = toChunks(await job.extract(), readFlags(job.flags, CHUNK_OPTIONS));
    return format === 'json' ? toJsonLine(chunks) : chunks.map((chunk) => toJsonLine(chunk));
  });
  addFlags(addAnalysisFlags(command), CHUNK_OPTIONS).description(
    'Print chunks for retrieval, one JSON object to a line, with headings, pages and boxes to cite',
  );
}
