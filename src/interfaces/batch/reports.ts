import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { writeAtomically } from '#platform/output';

/** Of the journal, the reports and the jobs on a queue. */
export const BATCH_FORMAT_VERSION = 1;

/** Warnings have a file of their own, so that the existence of the failure report means that something failed. */
export const REPORT_NAMES = { failures: 'pdfquarry-failures.json', warnings: 'pdfquarry-warnings.json' };

/** Sorts `files` and writes them, or removes the report if there are none. Resolves to its path, or null. */
export async function writeReport(
  directory: string,
  kind: keyof typeof REPORT_NAMES,
  files: { input: string }[],
): Promise<string | null> {
  const path = join(directory, REPORT_NAMES[kind]);
  if (files.length === 0) return rm(path, { force: true }).then(() => null);
  files.sort((a, b) => (a.input < b.input ? -1 : 1));
  await writeAtomically(path, `${JSON.stringify({ formatVersion: BATCH_FORMAT_VERSION, [kind]: files }, null, 2)}\n`);
  return path;
}

/** The inputs in the failure report of the previous run. */
export async function readFailedInputs(directory: string): Promise<Set<string>> {
  try {
    const { failures } = JSON.parse(await readFile(join(directory, REPORT_NAMES.failures), 'utf8'));
    return new Set(failures.map(({ input }: { input: string }) => input));
  } catch {
    return new Set();
  }
}
