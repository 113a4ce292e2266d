import { Command, CommanderError } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { getErrorMessage, PdfError } from '../../model/errors.ts';
import { COMMANDS } from './command-list.ts';
import { rejectRepeatedFlags } from './option-flags.ts';
import { printNote } from './terminal.ts';

const EXIT_FAILED = 1;
const EXIT_USAGE = 2;

async function run(args: string[]): Promise<void> {
  const program = new Command('pdfquarry')
    .description('Exact, structured data from PDFs.')
    .version(manifest.version)
    .showHelpAfterError('Add --help to see the usage.')
    .exitOverride();
  for (const [name, { summary, load }] of Object.entries(COMMANDS)) {
    const command = program.command(name).description(summary);
    if (name !== args[args[0] === 'help' ? 1 : 0]) continue;
    (await load()).define(command);
    rejectRepeatedFlags(command);
  }
  await program.parseAsync(args, { from: 'user' });
}

function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT_USAGE;
    return;
  }
  const code = error instanceof PdfError ? error.code : null;
  printNote(code ? `${code}: ${getErrorMessage(error)}` : getErrorMessage(error));
  process.exitCode = code === 'BAD_OPTION' ? EXIT_USAGE : EXIT_FAILED;
}

// A reader that has seen enough, such as `head`, closes the pipe. That is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') fail(new PdfError('IO_ERROR', `cannot write the output: ${error.message}`));
  process.exit();
});

run(process.argv.slice(2)).catch(fail);
