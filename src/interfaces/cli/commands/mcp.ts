import { once } from 'node:events';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import type { Command } from 'commander';
import { POOL_OPTIONS } from '../../../model/options/services.ts';
import { ConverterPool } from '../../batch/pool.ts';
import { ConversionCache } from '../../mcp/conversion-cache.ts';
import { Roots } from '../../mcp/roots.ts';
import { createMcpServer } from '../../mcp/server.ts';
import { addFlags, readFlags } from '../option-flags.ts';
import { waitForStopSignal } from '../signals.ts';

export function define(command: Command): void {
  command.argument('<directories...>', 'the only directories whose PDFs may be read');
  addFlags(command, POOL_OPTIONS).action(async (directories: string[], flags: object) => {
    const pool = new ConverterPool(readFlags(flags, POOL_OPTIONS));
    const roots = await Roots.resolve(directories);
    const cache = new ConversionCache(pool);
    const server = serveStdio(() => createMcpServer({ roots, pool, cache }));
    await Promise.race([once(process.stdin, 'end'), waitForStopSignal()]);
    await server.close();
    await pool.close();
  });
}
