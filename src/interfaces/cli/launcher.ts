#!/usr/bin/env node
// The `pdfquarry` executable: sets V8's flags, and runs main.ts through the code cache.
import { CachingLoader } from '../../platform/node/code-cache.ts';
import { setV8Flags } from '../../platform/node/v8-flags.ts';

// Loads the modules behind stdout while their code cache is still valid.
void process.stdout;
setV8Flags();

const command = /^[a-z]+$/.exec(process.argv[2] ?? '')?.[0] ?? 'help';
const loader = new CachingLoader(command);
process.on('exit', () => loader.save());
// All output has been written by now. An explicit exit skips the disposal of the heap.
process.on('beforeExit', () => process.exit());
loader.load(`${import.meta.dirname}/cli.cjs`);
