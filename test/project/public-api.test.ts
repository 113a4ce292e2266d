// Programs depend on what these snapshots hold. `npx vitest run test/project -u` accepts a change.
import { Command } from 'commander';
import { API, ModuleKind, SymbolFlags, TypeFormatFlags } from 'typescript/sync';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { COMMANDS } from '../../src/interfaces/cli/command-list.ts';

test('the exports of the package', async () => {
  const entries = Object.entries(manifest.exports).filter(([, target]) => target.types);
  const options = { module: ModuleKind.NodeNext, strict: true, types: [] };
  using api = new API();
  const program = api.createProgram(
    entries.map(([, target]) => target.types),
    options,
  );
  const { checker } = program.getProject();
  const flags = TypeFormatFlags.NoTruncation | TypeFormatFlags.InTypeAlias;
  // The order of a union, and the numbers that the bundler adds to clashing names, are not part of the API.
  const show = (type) =>
    checker
      .typeToString(type, undefined, flags)
      .replace(/\$\d+| \| undefined/g, '')
      .replace(/"[^"]*"(?: \| "[^"]*")+/g, (union) => union.split(' | ').sort().join(' | '));
  const member = (property) => {
    const optional = property.flags & SymbolFlags.Optional ? '?' : '';
    return `  ${checker.symbolToString(property)}${optional}: ${show(checker.getTypeOfSymbol(property))}`;
  };
  const describe = (exported) => {
    const symbol = exported.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    if (!(symbol.flags & SymbolFlags.Type)) return `${exported.name}: ${show(checker.getTypeOfSymbol(symbol))}`;
    const type = checker.getDeclaredTypeOfSymbol(symbol);
    if (!type.isClassOrInterface()) return `type ${exported.name} = ${show(type)}`;
    const isOwn = ({ name, declarations }) =>
      !name.includes('#') &&
      !declarations?.some((node) => program.isSourceFileDefaultLibrary(node.resolve().getSourceFile()));
    return [exported.name, ...type.getProperties().filter(isOwn).map(member).sort()].join('\n');
  };
  const sections = entries.map(([path, target]) => {
    const exports = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(target.types)));
    return `== pdfquarry${path.slice(1)}\n${exports.map(describe).sort().join('\n')}\n`;
  });
  await expect(sections.join('\n')).toMatchFileSnapshot('library.snapshot.txt');
});

test('the commands and their flags', async () => {
  const sections = [];
  for (const [name, { load }] of Object.entries(COMMANDS)) {
    const command = new Command(name);
    (await load()).define(command);
    const flags = command.options.map(
      ({ flags, argChoices }) => `  ${flags}${argChoices ? `: ${argChoices.join(' ')}` : ''}\n`,
    );
    sections.push(`${name} ${command.usage()}\n${flags.join('')}`);
  }
  await expect(sections.join('')).toMatchFileSnapshot('cli.snapshot.txt');
});
