import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Prints HTML to a PDF file with the Chromium on the PATH. */
export function printToPdf(html, path, moreFlags = []) {
  const scratch = mkdtempSync(join(tmpdir(), 'pdfquarry-example-'));
  const flags = [
    '--headless',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    '--disable-quic',
    '--no-first-run',
    '--no-pdf-header-footer',
    `--user-data-dir=${scratch}/profile`,
    `--print-to-pdf=${path}`,
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ];
  try {
    writeFileSync(join(scratch, 'page.html'), html);
    execFileSync('chromium', [...flags, ...moreFlags, join(scratch, 'page.html')], { stdio: 'ignore' });
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
