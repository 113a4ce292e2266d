import { McpServer, type ServerContext, type StandardSchemaWithJSON } from '@modelcontextprotocol/server';
import manifest from '../../../package.json' with { type: 'json' };
import { toObjectSchema } from '../../model/options/json-schema.ts';
import { toFailure } from '../batch/failure.ts';
import { parseOptions } from '../batch/options.ts';
import type { Caller } from './conversion-cache.ts';
import { pageImage } from './image-tool.ts';
import { chunks, fields, listFiles, outline, rankedSearch, records, search, tables } from './list-tools.ts';
import { parse, readSection } from './text-tools.ts';
import type { Services, Tool, ToolInput } from './tool.ts';

const TOOLS: Record<string, Tool> = {
  parse,
  search,
  tables,
  chunks,
  fields,
  page_image: pageImage,
  list_files: listFiles,
  outline,
  read_section: readSection,
  ranked_search: rankedSearch,
  records,
};

/** Advertises `schema`, and accepts any value. Inputs are checked by `parseOptions`, to answer with BAD_OPTION. */
const advertiseSchema = (schema: Record<string, unknown>): StandardSchemaWithJSON<object> => ({
  '~standard': {
    version: 1,
    vendor: manifest.name,
    jsonSchema: { input: () => schema, output: () => schema },
    validate: (value) => ({ value: value as object }),
  },
});

function createCaller({ signal, notify, _meta }: ServerContext['mcpReq']): Caller {
  const progressToken = _meta?.progressToken;
  let lastDone = 0;
  return {
    signal,
    onProgress({ done, total }) {
      // The protocol requires progress to increase, and a conversion that is retried starts again.
      if (progressToken === undefined || done <= lastDone) return;
      lastDone = done;
      const params = { progressToken, progress: done, total, message: `Read ${done} of ${total} pages` };
      // It fails only when the connection has closed, which ends the server.
      notify({ method: 'notifications/progress', params }).catch(() => {});
    },
  };
}

export function createMcpServer(services: Services): McpServer {
  const { roots } = services;
  const instructions = `Reads PDFs within: ${roots.paths.join(', ')}. For a long document, use outline and read_section, or ranked_search. Pages count from 1. Boxes are in points from the top left of the page.`;
  const server = new McpServer({ name: manifest.name, version: manifest.version }, { instructions });
  for (const [name, tool] of Object.entries(TOOLS)) {
    const config = {
      description: tool.description,
      inputSchema: advertiseSchema(toObjectSchema(tool.inputs)),
      outputSchema: advertiseSchema(tool.outputSchema),
      annotations: { readOnlyHint: true, openWorldHint: false },
    };
    server.registerTool(name, config, async (values, { mcpReq }) => {
      try {
        const input: ToolInput = parseOptions(name, tool.inputs, values);
        const source = input.path === undefined ? '' : await roots.findFile(input.path);
        return await tool.run({ ...services, ...createCaller(mcpReq), input, source, offset: input.offset ?? 0 });
      } catch (error) {
        const { code, message } = toFailure(error);
        return { isError: true, content: [{ type: 'text', text: `${code}: ${message}` }] };
      }
    });
  }
  return server;
}
