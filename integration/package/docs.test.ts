// Runs every js and sh sample of the README, the docs and those of earlier releases, in a directory where the package is installed.
import {
  cpSync,
  existsSync,
  globSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { run } from '../support/programs.ts';

const scratch = mkdtempSync(join(tmpdir(), 'pdfquarry-docs-'));
afterAll(() => rmSync(scratch, { recursive: true }));

/** Installing and testing are what .ci/run itself does. */
const RUN_BY_CI = /^npm (install|test)\b.*$/gm;

function appDirectory() {
  const app = mkdtempSync(join(scratch, 'app-'));
  cpSync('examples', join(app, 'examples'), { recursive: true });
  mkdirSync(join(app, 'node_modules/.bin'), { recursive: true });
  symlinkSync(resolve('.'), join(app, 'node_modules/pdfquarry'));
  symlinkSync(resolve('dist/cli.js'), join(app, 'node_modules/.bin/pdfquarry'));
  for (const peer of ['@langchain', '@llamaindex', 'ajv'])
    symlinkSync(resolve('node_modules', peer), join(app, 'node_modules', peer));
  return app;
}

describe.each([
  'README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
  ...globSync('test/compatibility/*/samples.md'),
])('%s', (page) => {
  const text = readFileSync(page, 'utf8');
  const samples = [...text.matchAll(/^```(js|sh)\n([\s\S]*?)^```$/gm)].map(([, language, code]) => ({
    language,
    code,
  }));

  test.each(samples)('sample %# ($language) runs', ({ language, code }) => {
    const app = appDirectory();
    writeFileSync(join(app, 'sample.mjs'), code);
    const script = `PATH=$PWD/node_modules/.bin:$PATH\n${code.replace(RUN_BY_CI, '')}`;
    const [program, args] =
      language === 'js' ? [process.execPath, ['sample.mjs']] : ['bash', ['-euo', 'pipefail', '-c', script]];
    expect(() => run(program, args, app)).not.toThrow();
  });

  test('its links lead somewhere', () => {
    const targets = [...text.replace(/```[\s\S]*?```|`[^`\n]*`/g, '').matchAll(/\]\(([^)#:]+)(?:#[^)]*)?\)/g)].map(
      ([, target]) => target,
    );
    expect(targets.filter((target) => !existsSync(join(dirname(page), target)))).toEqual([]);
  });
});
