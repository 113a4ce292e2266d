// Declarations as JSON Schema, for OpenAPI and MCP.
import type { OptionSpec, OptionSpecs } from './spec.ts';

/** Undefined for an option that has neither a type nor choices. */
export const getValueType = ({ type, choices }: OptionSpec) => type ?? (choices && 'string');

export function toJsonSchema(spec: OptionSpec) {
  const { choices, minimum, exclusiveMinimum, maximum, pattern, description, defaultText } = spec;
  return {
    type: getValueType(spec),
    description: defaultText ? `${description} (default: ${defaultText})` : description,
    enum: choices,
    minimum,
    exclusiveMinimum,
    maximum,
    pattern,
    default: spec.default,
  };
}

export function toObjectSchema(specs: OptionSpecs) {
  const entries = Object.entries(specs);
  return {
    type: 'object',
    properties: Object.fromEntries(entries.map(([name, spec]) => [name, toJsonSchema(spec)])),
    required: entries.filter(([, spec]) => spec.isRequired).map(([name]) => name),
    additionalProperties: false,
  };
}
