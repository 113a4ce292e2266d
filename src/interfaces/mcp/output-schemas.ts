// The JSON Schemas of the tools' structured content. Those of the library's types are generated.
import responseSchema from '../../../schema/responses.schema.json' with { type: 'json' };
import resultSchema from '../../../schema/result.schema.json' with { type: 'json' };

type Schema = Record<string, unknown>;

const DEFINITIONS: Record<string, Schema> = { ...resultSchema.$defs, ...responseSchema.$defs };

const declare = (type: string | string[], description?: string): Schema => ({ type, description });
const declareArray = (items: Schema, description?: string): Schema => ({ type: 'array', items, description });
const declareObject = (properties: Schema, optional: Schema = {}): Schema => ({
  type: 'object',
  properties: { ...properties, ...optional },
  required: Object.keys(properties),
});

export const referTo = (name: keyof typeof resultSchema.$defs | keyof typeof responseSchema.$defs): Schema => ({
  $ref: `#/$defs/${name}`,
});

/** Adds the definitions that `schema` refers to, since a client resolves no other document. */
function bundleDefinitions(schema: Schema): Schema {
  const $defs: Schema = {};
  const copy = (value: Schema): Schema =>
    JSON.parse(JSON.stringify(value), (key, reference) => {
      if (key !== '$ref') return reference;
      const name = reference.split('/').at(-1);
      if (!(name in $defs)) {
        $defs[name] = {};
        $defs[name] = copy(DEFINITIONS[name]);
      }
      return `#/$defs/${name}`;
    });
  return { ...copy(schema), $defs };
}

const declareResponse = (properties: Schema): Schema =>
  bundleDefinitions(
    declareObject(
      { ...properties, notes: declareArray(declare('string')) },
      {
        pageCount: declare('integer', 'Of the whole document.'),
        warnings: declareArray(referTo('Warning'), 'What could not be read: the first 10 of warningCount.'),
        warningCount: declare('integer'),
        diagnostics: declareArray(referTo('PageDiagnostic'), 'What may be wrong: the first 10 of diagnosticCount.'),
        diagnosticCount: declare('integer'),
      },
    ),
  );

const PAGING = {
  total: declare('integer', 'The length over all offsets.'),
  isTruncated: declare('boolean', 'More follows at nextOffset, or was omitted because of maxResults.'),
  nextOffset: declare(['integer', 'null']),
};

export const TEXT_OUTPUT = declareResponse({ text: declare('string'), ...PAGING });

export const IMAGE_OUTPUT = declareResponse({ page: declare('integer'), dpi: declare('number') });

export const declareListOutput = (item: Schema): Schema => declareResponse({ items: declareArray(item), ...PAGING });

export const FILE_ITEM = declareObject({ path: declare('string') });

export const SECTION_ITEM = declareObject({
  section: declare('integer', 'The argument for read_section.'),
  level: declare('integer', 'From 1; 0 for the text before the first heading.'),
  title: declare('string'),
  page: declare('integer'),
  lastPage: declare('integer'),
  characterCount: declare('integer', 'Of its text, with its subsections.'),
});

const { cells: _, ...tableProperties } = resultSchema.$defs.JoinedTable.properties;

export const TABLE_ITEM: Schema = {
  type: 'object',
  properties: {
    ...tableProperties,
    firstRow: declare('integer', 'Of a slice of a long table: the index of its first row in the table.'),
    rowCount: declare('integer', 'Of a slice: the number of rows in the table.'),
    columnHeaders: declareArray(declare('string'), "Of a slice: the table's header for each column."),
  },
  required: resultSchema.$defs.JoinedTable.required.filter((name) => name !== 'cells'),
};
