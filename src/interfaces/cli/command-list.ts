import type { Command } from 'commander';

interface ListedCommand {
  summary: string;
  /** Only the command that is run gets loaded. `define` adds its arguments, options and action. */
  load: () => Promise<{ define: (command: Command) => void }>;
}

export const COMMANDS: Record<string, ListedCommand> = {
  markdown: { summary: 'Convert a PDF to Markdown or HTML', load: () => import('./commands/markdown.ts') },
  text: { summary: 'Print the text in reading order', load: () => import('./commands/text.ts') },
  tables: { summary: 'Export the tables', load: () => import('./commands/tables.ts') },
  json: {
    summary: 'Print pages, blocks, lines, spans and tables with their boxes',
    load: () => import('./commands/json.ts'),
  },
  chunks: { summary: 'Cut a PDF into chunks with pages and boxes to cite', load: () => import('./commands/chunks.ts') },
  fields: { summary: 'Read a filled form', load: () => import('./commands/fields.ts') },
  records: {
    summary: 'Read invoices, statements or other documents into one checked ledger',
    load: () => import('./commands/records.ts'),
  },
  search: { summary: 'Find text, with its pages and boxes', load: () => import('./commands/search.ts') },
  info: { summary: 'Describe a PDF', load: () => import('./commands/info.ts') },
  images: { summary: 'List or save the images', load: () => import('./commands/images.ts') },
  attachments: { summary: 'List or save the attached files', load: () => import('./commands/attachments.ts') },
  render: { summary: 'Draw pages as PNG or JPEG', load: () => import('./commands/render.ts') },
  annotate: { summary: 'Draw what was found over the page', load: () => import('./commands/annotate.ts') },
  inspect: { summary: 'Open the visual inspector', load: () => import('./commands/inspect.ts') },
  batch: { summary: 'Convert directories of PDFs', load: () => import('./commands/batch.ts') },
  worker: { summary: 'Take batch jobs from a queue', load: () => import('./commands/worker.ts') },
  serve: { summary: 'Run the HTTP API', load: () => import('./commands/serve.ts') },
  mcp: { summary: 'Run an MCP server on stdio', load: () => import('./commands/mcp.ts') },
};
