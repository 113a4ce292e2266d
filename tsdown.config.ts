import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { globSync } from 'tinyglobby';
import { defineConfig, type Rolldown, type UserConfig } from 'tsdown';
import webConfigs, { coreGroup, licences } from './tsdown.web.ts';

const byBaseName = (...patterns: string[]): Record<string, string> =>
  Object.fromEntries(globSync(patterns).map((path) => [path.replace(/^.*\/|\.ts$/g, ''), path]));

/**
 * V8 learns the shapes of a function's arguments per function. The box helpers meet dozens of shapes, which makes
 * every read in them slow; with a copy for each module that uses them, they meet one or two.
 */
const boxHelpersPerModule: Rolldown.Plugin = {
  name: 'box-helpers-per-module',
  resolveId: {
    filter: { id: /\/box\.ts$/ },
    handler: (_, importer = '') => (importer.endsWith('.d.ts') ? null : `\0box-for-${relative('.', importer)}`),
  },
  load: {
    filter: { id: /^\0box-for-/ },
    handler: () => ({ code: readFileSync('src/model/box.ts', 'utf8'), moduleType: 'ts' }),
  },
};

/** Commander needs `node:child_process` only for subcommands in other executables, and it loads a dozen modules. */
const lazyChildProcess: Rolldown.Plugin = {
  name: 'lazy-child-process',
  resolveId: {
    order: 'pre',
    filter: { id: /^node:child_process$/ },
    handler: (_, importer = '') => (/node_modules[\\/]commander[\\/]/.test(importer) ? '\0lazy-child-process' : null),
  },
  load: {
    filter: { id: /^\0lazy-child-process$/ },
    handler: () =>
      "export default { spawn: (...args) => process.getBuiltinModule('node:child_process').spawn(...args) };",
  },
};

const node: UserConfig = {
  plugins: [boxHelpersPerModule],
  deps: { onlyBundle: false },
  // `compress` would turn each function with one caller into a closure, which V8 allocates and optimises less well.
  // Names and lines stay, for stack traces. V8 holds ASCII source in one byte per character, and scans it faster.
  minify: { compress: false, mangle: false, codegen: { removeWhitespace: false, asciiOnly: true } },
  checks: { pluginTimings: false, legacyCjs: false },
  platform: 'node',
  target: 'node26',
  fixedExtension: false,
  dts: false,
};

const library: UserConfig = {
  ...node,
  entry: {
    index: 'src/index.ts',
    batch: 'src/interfaces/batch/index.ts',
    queue: 'src/interfaces/queue/index.ts',
    server: 'src/interfaces/server/index.ts',
    ...byBaseName('src/api/workers/*.worker.ts', 'src/interfaces/loaders/{langchain,llamaindex}.ts'),
  },
  outputOptions: { codeSplitting: { groups: [coreGroup] }, comments: { jsdoc: false } },
  // Declarations take most of the build's time; `QUICK=1 npm run build` leaves them out.
  dts: !process.env.QUICK,
};

/** Kept out of the core, so that a process that only starts converters, such as `batch`, does not load that. */
const baseGroup = {
  name: 'base',
  priority: 1,
  test: /src[\\/](model[\\/](errors|limits|option-checks|options[\\/].*)|output[\\/]control-characters|platform[\\/]node[\\/](cores|event-loop|paths))\.ts$/,
};

/** What our own processes run. It is CommonJS because V8 can serialise a script after it has run, but not a module. */
const programs: UserConfig = {
  ...node,
  entry: { cli: 'src/interfaces/cli/main.ts', 'converter-process': 'src/interfaces/batch/converter-process.ts' },
  format: 'cjs',
  plugins: [boxHelpersPerModule, lazyChildProcess, licences],
  outputOptions: {
    codeSplitting: { groups: [baseGroup, coreGroup] },
    comments: { jsdoc: false },
    dynamicImportInCjs: false,
    strict: true,
  },
};

/** Each loads one of `programs` through the code cache. They are built apart, so that each is a single file. */
const launchers = Object.entries({
  cli: 'src/interfaces/cli/launcher.ts',
  'quarry-convert.worker': 'src/interfaces/batch/quarry-convert.worker.ts',
}).map(([name, path]): UserConfig => ({ ...node, entry: { [name]: path } }));

export default defineConfig([library, programs, ...launchers, ...webConfigs]);
