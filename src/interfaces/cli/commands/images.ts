import type { Command } from 'commander';
import type { PageImage } from '../../../engines/images/index.ts';
import { ImageSaver } from '../../../engines/images/saver.ts';
import { PdfError } from '../../../model/errors.ts';
import { type DocumentFlags, defineDocumentCommand } from '../document-command.ts';
import { inferFormat } from '../output-format.ts';
import { printNote, toJsonLine } from '../terminal.ts';

interface Flags extends DocumentFlags {
  out?: string;
  sha256?: boolean;
}

export function define(command: Command): void {
  defineDocumentCommand<Flags>(command, async (job) => {
    const { out, sha256 } = job.flags;
    inferFormat(job.flags.output, ['json']);
    const saver = out ? new ImageSaver(out, job.inputPath) : null;
    const listed: object[] = [];
    for await (const page of job.pages()) {
      for (const image of page.images()) {
        const file = saver ? await saveOrReport(saver, image) : undefined;
        listed.push({ ...image, sha256: sha256 ? await image.sha256() : undefined, file });
      }
    }
    const manifestName = await saver?.writeManifest();
    if (manifestName && manifestName !== 'manifest.json' && !job.flags.quiet) {
      printNote(`manifest.json belongs to another input or program, so the manifest is ${manifestName}`);
    }
    return toJsonLine(listed, true);
  })
    .option('--out <directory>', 'save each distinct image here once, with manifest.json')
    .option('--sha256', 'read each image, and list the hash of its stream');
}

/** A damaged image does not cost the others, but the command still fails. */
async function saveOrReport(saver: ImageSaver, image: PageImage): Promise<string | null> {
  try {
    return await saver.save(image);
  } catch (error) {
    if (!(error instanceof PdfError && error.code === 'DAMAGED')) throw error;
    printNote(`${error.code}: ${error.message}`);
    process.exitCode = 1;
    return null;
  }
}
