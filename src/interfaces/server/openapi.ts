import manifest from '../../../package.json' with { type: 'json' };
import responseSchema from '../../../schema/responses.schema.json' with { type: 'json' };
import resultSchema from '../../../schema/result.schema.json' with { type: 'json' };
import { OPERATIONS, type Operation } from '../batch/formats.ts';
import { STATUS } from './errors.ts';
import { getQueryParameters, PAGE_COUNT_HEADER, PASSWORD_HEADER, WARNINGS_HEADER } from './parameters.ts';

const STRING = { type: 'string' };
const INTEGER = { type: 'integer' };
const BINARY = { type: 'string', format: 'binary' };

const buildReference = (name: string) => ({ $ref: `#/components/schemas/${name}` });
const buildArray = (name: string) => ({ type: 'array', items: buildReference(name) });
const buildObject = (properties: object) => ({ type: 'object', properties, required: Object.keys(properties) });
const buildJsonResponse = (description: string, schema: object) => ({
  description,
  content: { 'application/json': { schema } },
});

const RESPONSE_SCHEMAS: Record<Operation, object> = {
  markdown: STRING,
  text: STRING,
  html: STRING,
  csv: STRING,
  xlsx: BINARY,
  image: BINARY,
  json: buildReference('Result'),
  ndjson: {
    description: 'One line of the stream. An error is the last line.',
    oneOf: [buildReference('StreamedPage'), buildReference('Error')],
  },
  tables: buildArray('JoinedTable'),
  chunks: buildArray('Chunk'),
  fields: buildArray('Field'),
  records: buildArray('DocumentRecord'),
  search: buildArray('Match'),
};

const SUMMARY_HEADERS = {
  [PAGE_COUNT_HEADER]: { description: 'The page count of the whole document', required: true, schema: INTEGER },
  [WARNINGS_HEADER]: { description: 'Comma-separated warning codes, or empty', required: true, schema: STRING },
};

const ERROR_HEADERS: Record<number, object> = {
  [STATUS.UNAUTHORIZED]: { 'WWW-Authenticate': { required: true, schema: STRING } },
  [STATUS.BUSY]: { 'Retry-After': { description: 'Seconds', required: true, schema: INTEGER } },
};

function describeErrors(hasToken: boolean): object {
  const possible = Object.entries(STATUS).filter(
    ([code]) => code !== 'NOT_FOUND' && (hasToken || code !== 'UNAUTHORIZED'),
  );
  return Object.fromEntries(
    Map.groupBy(possible, ([, status]) => status)
      .entries()
      .map(([status, entries]) => {
        const response = buildJsonResponse(entries.map(([code]) => code).join(', '), buildReference('Error'));
        return [status, { ...response, headers: ERROR_HEADERS[status] }];
      }),
  );
}

function describeOperation(operation: Operation, hasToken: boolean): object {
  const { summary, mediaType } = OPERATIONS[operation];
  const query = getQueryParameters(operation).map((parameter) => ({
    ...parameter,
    in: 'query',
    description: parameter.schema.description,
  }));
  const password = { name: PASSWORD_HEADER, in: 'header', description: 'percent-encoded', schema: STRING };
  const success = {
    description: summary,
    // A stream's headers are sent before its summary is known.
    headers: operation === 'ndjson' ? undefined : SUMMARY_HEADERS,
    content: { [mediaType]: { schema: RESPONSE_SCHEMAS[operation] } },
  };
  return {
    operationId: operation,
    summary,
    parameters: [...query, password],
    requestBody: {
      required: true,
      content: {
        'application/pdf': { schema: BINARY },
        'multipart/form-data': { schema: buildObject({ file: BINARY }) },
      },
    },
    responses: { 200: success, ...describeErrors(hasToken) },
  };
}

/** The generated JSON Schemas, with their references moved to `components`. */
function buildComponentSchemas(): object {
  const { $schema: _, $defs, ...result } = resultSchema;
  const schemas = JSON.stringify({ Result: result, ...$defs, ...responseSchema.$defs });
  return JSON.parse(schemas, (key, value) => (key === '$ref' ? buildReference(value.split('/').at(-1)).$ref : value));
}

export function buildOpenApiDocument(hasToken: boolean): object {
  const operations = (Object.keys(OPERATIONS) as Operation[]).map((name) => [
    `/v1/${name}`,
    { post: describeOperation(name, hasToken) },
  ]);
  const health = buildObject({
    status: { ...STRING, enum: ['ok', 'busy'] },
    version: STRING,
    requests: INTEGER,
    capacity: INTEGER,
    transfers: INTEGER,
  });
  return {
    openapi: '3.1.0',
    info: { title: manifest.name, version: manifest.version, description: manifest.description },
    security: hasToken ? [{ token: [] }] : [],
    paths: {
      '/health': {
        get: { operationId: 'health', security: [], responses: { 200: buildJsonResponse('The server is up', health) } },
      },
      ...Object.fromEntries(operations),
    },
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      schemas: {
        ...buildComponentSchemas(),
        Error: buildObject({ error: buildObject({ code: { ...STRING, enum: Object.keys(STATUS) }, message: STRING }) }),
      },
    },
  };
}
