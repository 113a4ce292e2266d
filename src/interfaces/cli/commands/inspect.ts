import { spawn } from 'node:child_process';
import { cp, readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { PdfError } from '../../../model/errors.ts';
import { getWasmPath, serveInspector } from '../inspect/server.ts';
import { parseNumber } from '../option-flags.ts';
import { printNote } from '../terminal.ts';

interface InspectFlags {
  port?: number;
  open: boolean;
  site?: string;
}

const MAX_PORT = 65535;
const OPENERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ['open'],
  win32: ['rundll32', 'url.dll,FileProtocolHandler'],
};

export function define(command: Command): void {
  command
    .argument('[file]', 'a PDF to show; without one, drop it on the page')
    .option('--port <number>', 'listen on this port instead of a free one', parsePort)
    .option('--no-open', 'only print the address')
    .addOption(
      new Option('--site <directory>', 'write the inspector there as a static site, and exit').conflicts('port'),
    )
    .action(async (file: string | undefined, flags: InspectFlags) => {
      // The build puts the site beside this command's chunk.
      const site = fileURLToPath(new URL('inspector/', import.meta.url));
      if (flags.site && file) command.error('error: a static site holds no PDF, so give no file with --site');
      if (flags.site) return writeSite(site, flags.site);
      if (file) await checkFile(file);
      const { url } = await serveInspector(site, file, flags.port ?? 0);
      process.stdout.write(`${url}\n`);
      printNote('the inspector is running; press Ctrl+C to stop it');
      if (flags.open && process.stdout.isTTY) openInBrowser(url);
    });
}

function parsePort(text: string): number {
  const port = parseNumber(text);
  if (Number.isInteger(port) && port >= 0 && port <= MAX_PORT) return port;
  throw new InvalidArgumentError(`It must be a whole number from 0 to ${MAX_PORT}.`);
}

async function checkFile(file: string): Promise<void> {
  const stats = await stat(file).catch(() => null);
  if (!stats) throw new PdfError('FILE_NOT_FOUND', `there is no file at ${file}`);
  if (!stats.isFile()) throw new PdfError('NOT_A_PDF', `${file} is not a file`);
}

async function writeSite(site: string, directory: string): Promise<void> {
  // Writing into a site that is already there would replace its index.html.
  const present = await readdir(directory).catch(() => []);
  if (present.length > 0) throw new PdfError('IO_ERROR', `${directory} is not empty; give a new or empty directory`);
  await cp(site, directory, { recursive: true });
  await cp(getWasmPath(site), join(directory, 'pdfium.wasm'));
  printNote(`wrote the inspector to ${directory}`);
}

function openInBrowser(url: string): void {
  const [program, ...args] = OPENERS[process.platform] ?? ['xdg-open'];
  spawn(program, [...args, url], { stdio: 'ignore', detached: true })
    .on('error', () => printNote('open the address above in a browser'))
    .unref();
}
