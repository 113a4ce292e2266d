// Writes the JSON Schemas in this directory from the types in src. Run `node schema/generate.mjs` after changing them.
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { API, SymbolFlags, TypeFlags } from 'typescript/sync';
import { NAME_PATTERN, TEMPLATE_SHAPE } from '../src/analysis/records/template-schema.ts';
import { CORRECTION_KEYS, TABLE_CHANGE_KEYS } from '../src/model/options/corrections.ts';
import { toJsonSchema } from '../src/model/options/json-schema.ts';

const resolvePath = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const PRIMITIVES = { string: TypeFlags.String, number: TypeFlags.Number, null: TypeFlags.Null };
const isLiteral = (type) => type.isStringLiteralType() || type.isNumberLiteralType();

class SchemaWriter {
  definitions = {};

  constructor(checker) {
    this.checker = checker;
  }

  buildSchema(type) {
    if (type.isUnionType()) return this.buildUnion(type.getTypes().filter(({ flags }) => !(flags & TypeFlags.Undefined)));
    if (isLiteral(type)) return { const: type.value };
    const primitive = Object.keys(PRIMITIVES).find((name) => type.flags & PRIMITIVES[name]);
    if (primitive) return { type: primitive };
    if (this.checker.isArrayType(type)) return { type: 'array', items: this.buildSchema(this.checker.getTypeArguments(type)[0]) };
    if (!type.isClassOrInterface()) return this.buildObject(type);
    const { name } = type.getSymbol();
    this.definitions[name] ??= { ...this.describeSymbol(type.getSymbol()), ...this.buildObject(type) };
    return { $ref: `#/$defs/${name}` };
  }

  buildUnion(members) {
    const isBoolean = ({ flags }) => flags & TypeFlags.BooleanLiteral;
    const values = members.filter(isLiteral).map(({ value }) => value);
    const others = members.filter((member) => !isLiteral(member) && !isBoolean(member));
    const choices = [
      ...(values.length > 0 ? [{ enum: values.sort() }] : []),
      ...(members.some(isBoolean) ? [{ type: 'boolean' }] : []),
      ...others.map((member) => this.buildSchema(member)).reverse(),
    ];
    return choices.length === 1 ? choices[0] : { anyOf: choices };
  }

  buildObject(type) {
    const values = type.getStringIndexType();
    if (values) return { type: 'object', additionalProperties: this.buildSchema(values) };
    const members = type.getProperties();
    const entry = (member) => [member.name, { ...this.describeSymbol(member), ...this.buildSchema(this.checker.getTypeOfSymbol(member)) }];
    return {
      type: 'object',
      properties: Object.fromEntries(members.map(entry)),
      required: members.filter(({ flags }) => !(flags & SymbolFlags.Optional)).map(({ name }) => name),
      additionalProperties: false,
    };
  }

  describeSymbol(symbol) {
    const description = symbol.getDocumentationComment(this.checker).replace(/\s+/g, ' ');
    return description ? { description } : {};
  }
}

/** The types of HTTP responses that are not part of a result, by source file. */
const RESPONSE_TYPES = {
  StreamedPage: 'api/extract.ts',
  Chunk: 'output/chunks/index.ts',
  Field: 'model/field.ts',
  DocumentRecord: 'model/record.ts',
  SearchHit: 'output/search/types.ts',
  Match: 'analysis/text/search.ts',
};

/** The JSON Schema of a shape that validates templates. */
function buildShapeSchema({ type, choices, minItems, keys, requiredKeys, each, variants }) {
  if (choices) return { enum: choices };
  if (variants) return { oneOf: Object.values(variants).map(buildShapeSchema) };
  if (type === 'list') return { type: 'array', items: buildShapeSchema(each), minItems };
  if (each) return { type, propertyNames: { pattern: NAME_PATTERN }, additionalProperties: buildShapeSchema(each) };
  if (!keys) return { type };
  const properties = Object.fromEntries(Object.entries(keys).map(([key, shape]) => [key, buildShapeSchema(shape)]));
  return { type: 'object', properties, required: requiredKeys, additionalProperties: false };
}

const BOX_SIDES = ['x0', 'top', 'x1', 'bottom'];

/** The JSON Schema of a declared value, with the lists, boxes and alternatives that only the library takes. */
function buildValueSchema({ or, ...spec }) {
  const { description, ...schema } = toJsonSchema(spec);
  if (or) return { description, anyOf: [schema, ...or.map(buildValueSchema)] };
  if (spec.type === 'list') return { description, type: 'array', items: buildValueSchema(spec.items), minItems: spec.minItems };
  if (spec.type !== 'box') return { description, ...schema };
  const properties = Object.fromEntries(BOX_SIDES.map((side) => [side, { type: 'number' }]));
  return { description, type: 'object', properties, required: BOX_SIDES };
}

const buildCorrectionSchema = () => ({
  type: 'object',
  properties: Object.fromEntries(Object.entries(CORRECTION_KEYS).map(([key, spec]) => [key, buildValueSchema(spec)])),
  anyOf: Object.keys(TABLE_CHANGE_KEYS).map((key) => ({ required: [key] })),
  additionalProperties: false,
});

/** Returns each schema by its file name. */
export function buildSchemas() {
  using api = new API();
  const options = { strict: true, noEmit: true, allowImportingTsExtensions: true, types: [] };
  const program = api.createProgram([resolvePath('../src/index.ts')], options);
  const { checker } = program.getProject();
  const findType = (name, file) => {
    const module = checker.getSymbolAtLocation(program.getSourceFile(resolvePath(`../src/${file}`)));
    return checker.getDeclaredTypeOfSymbol(checker.getExportsOfModule(module).find((symbol) => symbol.name === name));
  };
  const $schema = 'https://json-schema.org/draft/2020-12/schema';
  const writer = new SchemaWriter(checker);
  const result = { ...writer.buildObject(findType('Result', 'model/result.ts')), $defs: { ...writer.definitions } };
  for (const [name, file] of Object.entries(RESPONSE_TYPES)) writer.buildSchema(findType(name, file));
  const isInResult = (name) => Object.hasOwn(result.$defs, name);
  const responseDefinitions = JSON.parse(
    JSON.stringify(Object.fromEntries(Object.entries(writer.definitions).filter(([name]) => !isInResult(name)))),
    (key, value) => (key === '$ref' && isInResult(value.split('/').at(-1)) ? `result.schema.json${value}` : value),
  );
  return {
    'result.schema.json': { $schema, title: 'pdfquarry result', ...result },
    'template.schema.json': { $schema, title: 'pdfquarry record template', ...buildShapeSchema(TEMPLATE_SHAPE) },
    'corrections.schema.json': { $schema, title: 'pdfquarry table corrections', type: 'array', items: buildCorrectionSchema() },
    'responses.schema.json': { $schema, title: 'pdfquarry HTTP responses', $defs: responseDefinitions },
  };
}

if (import.meta.main) {
  for (const [name, schema] of Object.entries(buildSchemas())) {
    writeFileSync(resolvePath(name), `${JSON.stringify(schema, null, 2)}\n`);
  }
}
