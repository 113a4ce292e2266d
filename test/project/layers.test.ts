import { globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

// A directory may import from the rows below its own.
const LAYERS = [
  'interfaces/cli',
  'interfaces/server interfaces/mcp interfaces/queue interfaces/inspector interfaces/loaders',
  'index.ts',
  'interfaces/batch',
  'interfaces/overlay',
  'api',
  'output',
  'analysis/pipeline analysis/document analysis/records analysis/recognizer',
  'analysis/layout analysis/corrections',
  'analysis/regions',
  'analysis/tables analysis/forms',
  'analysis/catalog',
  'analysis/ocr',
  'analysis/text',
  'analysis/graphics analysis/scoring analysis/formulas',
  'engines/images',
  'engines/render',
  'engines/selection',
  'engines/pdfium',
  'engines/reader',
  'platform',
  'model',
].map((row) => row.split(' '));
const NODE_ONLY = /^src\/(platform\/node|interfaces\/(cli|server|mcp|queue|batch|loaders))\/|\.worker\.ts$/;

const getLayerName = (path) => /^src\/((?:(?:engines|analysis|interfaces)\/)?[^/]+)/.exec(path)[1];
const getDepth = (name) => LAYERS.findIndex((row) => row.includes(name));
const imports = globSync('src/**/*.ts').flatMap((file) =>
  [...readFileSync(file, 'utf8').matchAll(/(?:from |import[ (])'([^']+)'/g)].map(([, target]) => ({ file, target })),
);

test('every directory belongs to a layer', () => {
  expect([...new Set(imports.map(({ file }) => getLayerName(file)))].filter((name) => getDepth(name) < 0)).toEqual([]);
});

test('imports go down the layers only', () => {
  const upward = imports.filter(({ file, target }) => {
    // A worker's file is an entry point, like the CLI.
    if (file.endsWith('.worker.ts') || !/^(\.|#platform).*(?<!\.json)$/.test(target)) return false;
    const from = getLayerName(file);
    const to = target[0] === '#' ? 'platform' : getLayerName(join(dirname(file), target));
    return from !== to && getDepth(to) <= getDepth(from);
  });
  expect(upward).toEqual([]);
});

test('the core imports nothing from Node', () => {
  expect(imports.filter(({ file, target }) => target.startsWith('node:') && !NODE_ONLY.test(file))).toEqual([]);
});

test('no file imports itself, directly or indirectly, even for types', () => {
  const resolveTarget = ({ file, target }) => {
    if (target.startsWith('.')) return [join(dirname(file), target)];
    const [, name] = target.split('#platform/');
    return name ? [`src/platform/node/${name}.ts`, `src/platform/web/${name}.ts`] : [];
  };
  const importsByFile = Map.groupBy(imports, ({ file }) => file);
  const visited = new Set();
  const findCycles = (file, ancestors) => {
    if (ancestors.includes(file)) return [[...ancestors.slice(ancestors.indexOf(file)), file].join(' > ')];
    if (visited.has(file)) return [];
    visited.add(file);
    const targets = new Set(importsByFile.get(file)?.flatMap(resolveTarget));
    return [...targets].flatMap((target) => findCycles(target, [...ancestors, file]));
  };
  expect([...importsByFile.keys()].flatMap((file) => findCycles(file, []))).toEqual([]);
});
