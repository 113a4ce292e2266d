import { Command } from 'commander';
import { expect, test } from 'vitest';
import { addFlags, readFlags, rejectRepeatedFlags } from '../../src/interfaces/cli/option-flags.ts';
import { MARKDOWN_OPTIONS } from '../../src/model/options/output.ts';
import { RENDER_OPTIONS } from '../../src/model/options/page.ts';
import { SELECTION_OPTIONS } from '../../src/model/options/reading.ts';
import { POOL_OPTIONS } from '../../src/model/options/services.ts';
import { startCli } from '../support/workloads.ts';

const SPECS = { ...SELECTION_OPTIONS, ...MARKDOWN_OPTIONS, ...RENDER_OPTIONS, ...POOL_OPTIONS };

function parseFlags(line) {
  const command = addFlags(new Command().exitOverride().configureOutput({ writeErr() {} }), SPECS);
  rejectRepeatedFlags(command);
  return readFlags(command.parse(line.split(' '), { from: 'user' }).opts(), SPECS);
}

test.each([
  ['--tables pipe', { tableStyle: 'pipe' }],
  ['--table-style html --no-images', { tableStyle: 'html', images: false }],
  ['--timeout 1.5 --rotate 90', { timeoutMs: 1500, rotate: 90 }],
  ['--region 1,2,3,4', { region: { x0: 1, top: 2, x1: 3, bottom: 4 } }],
  ['--fonts a,b --fonts c', { fonts: ['a,b', 'c'] }],
  ['--limit depth=5 --limit glyphs=Infinity', { limits: { depth: 5, glyphs: Infinity } }],
  ['--furniture --furniture', { furniture: true }],
])('%s gives only its options', (line, expected) => {
  expect(parseFlags(line)).toStrictEqual(expected);
});

test.each(['--pages 1 --pages 3', '--tables pipe --table-style html', '--limit depth=5 --limit depth=6'])(
  '%s is refused',
  (line) => {
    expect(() => parseFlags(line)).toThrow('more than once');
  },
);

test.each([
  [['--pages', '1', '--pages=3'], 2],
  [['--images', 'unused', '--no-images'], 2],
  [['--pages', '1,2'], 0],
])('markdown %j exits with %i', async (flags, exitCode) => {
  expect(await startCli('markdown', 'examples/report.pdf', ...flags).exit).toBe(exitCode);
});
