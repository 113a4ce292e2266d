import { type Command, Option } from 'commander';
import { ANNOTATE_FORMATS, ANNOTATE_OPTIONS, type AnnotateOptions, annotate } from '../../overlay/annotate.ts';
import { type DocumentFlags, defineDocumentCommand } from '../document-command.ts';
import { addOcrFlags, readOptions } from '../flags.ts';
import { addFlags } from '../option-flags.ts';
import { inferFormat } from '../output-format.ts';
import { addTableFlags, getTableOptions, type TableFlags } from '../table-flags.ts';

interface AnnotateFlags extends DocumentFlags, TableFlags, Pick<AnnotateOptions, 'layers' | 'format' | 'dpi'> {
  out?: string;
}

const TABLE_LAYERS = ['cells', 'edges', 'intersections'] as const;

export function define(command: Command): void {
  defineDocumentCommand<AnnotateFlags>(command, async (job) => {
    const { flags } = job;
    const { out, output, dpi } = flags;
    const format = flags.format ?? (out ? 'png' : inferFormat(output, ANNOTATE_FORMATS));
    const onePicture = format !== 'pdf' && !out;
    const pages = flags.pages ?? (onePicture ? '1' : undefined);
    if (onePicture && !/^\d+$/.test(pages ?? '')) command.error('error: several pages need --out with a directory');
    const tables = getTableOptions(flags);
    const layers = flags.layers ?? (tables && TABLE_LAYERS);
    const directory = out === undefined ? undefined : await job.openDirectory(out);
    for await (const { page, data } of annotate(job.source, {
      ...readOptions(flags),
      pages,
      format,
      layers,
      tables,
      dpi,
    })) {
      if (!directory) return data;
      await directory.save(`${page === null ? 'annotated' : `page-${page}`}.${format}`, data);
    }
    return '';
  });
  addFlags(command, ANNOTATE_OPTIONS).addOption(
    new Option('--out <directory>', 'write a picture of each page').conflicts('output'),
  );
  addOcrFlags(addTableFlags(command));
}
