import { dirname, join, relative, sep } from 'node:path';
import { type Command, Option } from 'commander';
import { MARKDOWN_OPTIONS } from '../../../model/options/output.ts';
import type { Result } from '../../../model/result.ts';
import type { ImageUrl } from '../../../output/document-options.ts';
import { toMappedMarkdown, toMarkdown } from '../../../output/markdown/index.ts';
import type { MarkdownOptions } from '../../../output/markdown/writer.ts';
import { type DocumentFlags, defineDocumentCommand, type Job } from '../document-command.ts';
import { addAnalysisFlags } from '../flags.ts';
import { addFlags, readFlags } from '../option-flags.ts';
import { inferFormat } from '../output-format.ts';
import { toJsonLine } from '../terminal.ts';

interface MarkdownFlags extends DocumentFlags {
  format?: 'markdown' | 'html';
  /** A directory, or whether to write placeholders. */
  images?: string | boolean;
  sourceMap?: boolean;
}

/** Saves the figures' images, and gives their URLs relative to the output. */
async function saveImages(job: Job, result: Result, directory: string): Promise<ImageUrl> {
  const { ImageSaver } = await import('../../../engines/images/saver.ts');
  const saver = new ImageSaver(directory);
  const urls = new Map<string, string>();
  const pagesWithImages = result.pages.filter(({ blocks }) => blocks.some((block) => block.images?.length));
  const blocksByPage = new Map(pagesWithImages.map(({ number, blocks }) => [number, blocks]));
  const pages = blocksByPage.size > 0 ? job.numberedPages({ pages: [...blocksByPage.keys()], ocr: false }) : [];
  for await (const [page, number] of pages) {
    const images = page.images();
    for (const index of blocksByPage.get(number)?.flatMap((block) => block.images ?? []) ?? []) {
      const path = relative(dirname(job.flags.output ?? '-'), join(directory, await saver.save(images[index])));
      urls.set(`${number} ${index}`, path.split(sep).map(encodeURIComponent).join('/'));
    }
  }
  return ({ page, index }) => urls.get(`${page} ${index}`);
}

export function define(command: Command): void {
  defineDocumentCommand<MarkdownFlags>(command, async (job) => {
    const { flags } = job;
    const format =
      flags.format ?? inferFormat(flags.output, flags.sourceMap ? ['json', 'markdown'] : ['markdown', 'html']);
    if (flags.sourceMap && format === 'html') command.error('error: --source-map is for Markdown, not HTML');
    const result = await job.extract();
    const images = typeof flags.images === 'string' ? await saveImages(job, result, flags.images) : flags.images;
    const options = { ...readFlags<MarkdownOptions>(flags, MARKDOWN_OPTIONS), images };
    if (format === 'html') return (await import('../../../output/html.ts')).toHtml(result, options);
    return flags.sourceMap ? toJsonLine(toMappedMarkdown(result, options)) : toMarkdown(result, options);
  });
  addFlags(addAnalysisFlags(command), MARKDOWN_OPTIONS)
    .addOption(
      new Option('-f, --format <format>', 'by default, html when -o ends in .html').choices(['markdown', 'html']),
    )
    .option('--images <directory>', 'save the images there, and link them')
    .option('--source-map', 'print JSON: the Markdown, and the page and box of every word');
}
