// The builds for browsers and edge runtimes: the library in dist/web, and the inspector in dist/inspector.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import type { Rolldown, UserConfig } from 'tsdown';

const PDFIUM = 'node_modules/@embedpdf/pdfium';
const PDFIUM_WASM = `${PDFIUM}/dist/pdfium.wasm`;
const PACKAGE_DIRECTORY = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

/** Writes the licences of PDFium and of every bundled package beside the bundle. */
export const licences: Rolldown.Plugin = {
  name: 'licences',
  generateBundle(_options, bundle) {
    const modules = Object.values(bundle).flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
    const directories = new Set(modules.flatMap((id) => PACKAGE_DIRECTORY.exec(id.replaceAll('\\', '/')) ?? []));
    const notices = [PDFIUM, ...[...directories].sort()].map((cwd) => {
      const { name, license } = JSON.parse(readFileSync(`${cwd}/package.json`, 'utf8'));
      const files = globSync('licen[cs]e*', { cwd, absolute: true, caseSensitiveMatch: false }).sort();
      return [`== ${name} (${license}) ==`, ...files.map((file) => readFileSync(file, 'utf8'))].join('\n\n');
    });
    this.emitFile({ type: 'asset', fileName: 'licences.txt', source: notices.join('\n\n') });
  },
};

/** Shared with PNG and XLSX, fflate would bring its compressor into the first script that a page loads. */
const ownCopyOfInflate: Rolldown.Plugin = {
  name: 'own-copy-of-inflate',
  resolveId: {
    order: 'pre',
    handler: (id, importer) =>
      id === 'fflate' && importer?.endsWith('inflate.ts') ? resolve('node_modules/fflate/esm/browser.js') : null,
  },
};

/** One module for all that reading a page needs: it loads sooner, compresses better, and lets V8 fold its constants. */
export const coreGroup = {
  name: 'core',
  test: /src[\\/](api[\\/](document|extract)|output[\\/]markdown[\\/]index)\.ts$/,
};

// Without the `node` condition, package.json's `imports` lead `#platform/*` to src/platform/web.
const web: UserConfig = {
  platform: 'browser',
  target: 'es2023',
  dts: false,
  minify: true,
  checks: { pluginTimings: false },
  plugins: [licences],
};

const library: UserConfig = {
  ...web,
  // In a file of its own, the CSV writer and its dependency are dropped from bundles that write no CSV.
  entry: { index: 'src/index.ts', csv: 'src/output/delimited.ts' },
  outDir: 'dist/web',
  outputOptions: { codeSplitting: { groups: [coreGroup] } },
  deps: { onlyBundle: false },
  plugins: [ownCopyOfInflate, licences],
  copy: [PDFIUM_WASM],
};

const inspector: UserConfig = {
  ...web,
  entry: { main: 'src/interfaces/inspector/main.ts', worker: 'src/interfaces/inspector/analysis/worker.ts' },
  outDir: 'dist/inspector',
  // The worker imports some modules that the library loads on demand.
  checks: { ...web.checks, ineffectiveDynamicImport: false },
  deps: { alwaysBundle: () => true, onlyBundle: false },
  // `pdfquarry inspect` adds the library's pdfium.wasm.
  copy: ['src/interfaces/inspector/static/*', 'examples/report.pdf'],
};

// `QUICK=1` builds for Node alone, unless `WEB=1` is set too.
export default process.env.QUICK && !process.env.WEB ? [] : [library, inspector];
