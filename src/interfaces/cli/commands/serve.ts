import type { Command } from 'commander';
import { SERVE_OPTIONS } from '../../../model/options/services.ts';
import { type ServeOptions, serve } from '../../server/index.ts';
import { addFlags, readFlags } from '../option-flags.ts';
import { waitForStopSignal } from '../signals.ts';
import { printNote } from '../terminal.ts';

export function define(command: Command): void {
  addFlags(command, SERVE_OPTIONS).action(async (flags: object) => {
    const options = readFlags<ServeOptions>(flags, SERVE_OPTIONS);
    const server = await serve(options);
    const stopped = waitForStopSignal();
    printNote(`listening on ${server.url}`);
    if (!server.isLoopback && !options.token)
      printNote('warning: there is no --token, so anyone on the network can use it');
    await stopped;
    await server.close();
  });
}
