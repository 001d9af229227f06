import type { NodeKind } from '../compiler/descriptor.js';
import { KINDS } from '../core.js';
import type { ValueRule } from '../definition/value-rule.js';
import { FORMAT_VERSION } from './document.js';

type Schema = Record<string, unknown>;

const NODE: Schema = { $ref: '#/definitions/node' };
const REFERENCE_KEYS: Schema = {
  call: { type: 'string', description: 'A name in the leaves that the program supplies.' },
  args: { type: 'array', description: 'Makes that leaf a factory, which is called once with these.' },
};

const COMMENT: Schema = { $comment: { description: 'A remark for those who read the file.' } };
const ONLY_COMMENT: Schema = {
  type: 'object',
  properties: COMMENT,
  required: ['$comment'],
  additionalProperties: false,
};
const FUNCTION: Schema = { $ref: '#/definitions/function' };
const TREE_NAME: Schema = { type: 'string', description: 'A key of subtrees, or the path of a .json or .bt file.' };

const LABEL: Schema = { anyOf: [{ type: 'string' }, { type: 'number' }, { type: 'boolean' }] };
const LISTED_TREE: Schema = {
  type: 'object',
  properties: {
    key: { anyOf: [{ type: 'string' }, { type: 'number' }] },
    tree: TREE_NAME,
    ...COMMENT,
  },
  required: ['key', 'tree'],
  additionalProperties: false,
};
const STRICT: Schema = { type: 'boolean', description: 'Makes it an error for a do to return a boolean.' };

const CHILD_COUNTS: Readonly<Record<NodeKind['children'], Schema>> = {
  none: { maxItems: 0 },
  one: { minItems: 1, maxItems: 1 },
  some: { minItems: 1 },
  any: {},
};

function valueSchema(rule: ValueRule): Schema {
  const plain: Schema = { type: rule.type, minimum: rule.minimum };
  const forms = [
    rule.type && plain,
    rule.oneOf && { enum: rule.oneOf },
    rule.orInfinity && { const: 'Infinity' },
    rule.orRange && { type: 'array', items: plain, minItems: 2, maxItems: 2 },
    ...(rule.isLabel ? [LABEL, { type: 'array', items: LABEL, minItems: 1 }] : []),
    rule.isCatalogue && { type: 'array', items: { anyOf: [LISTED_TREE, ONLY_COMMENT] } },
    (rule.returns || rule.isCatalogue) && FUNCTION,
  ].filter(Boolean);
  return {
    description: `Takes ${rule.expects}.`,
    default: rule.default === Infinity ? 'Infinity' : rule.default,
    anyOf: forms,
  };
}

/** Comments among the children cannot be left out of a count, so a list that has one is not counted. */
function childrenSchema({ children }: NodeKind): Schema {
  return {
    type: 'array',
    items: { if: ONLY_COMMENT, else: NODE },
    if: { type: 'array', contains: ONLY_COMMENT },
    else: { type: 'array', ...CHILD_COUNTS[children] },
  };
}

function nodeSchema(type: string, kind: NodeKind): Schema {
  const { leafOption } = kind;
  const options = Object.entries(kind.options).filter(([key]) => key !== leafOption);
  const required = options.filter(([key, rule]) => rule.required && key !== 'name').map(([key]) => key);
  if (CHILD_COUNTS[kind.children].minItems) required.push('children');
  return {
    properties: {
      type: true,
      ...COMMENT,
      ...Object.fromEntries(
        options.map(([key, rule]) => [key, rule.isTree ? { anyOf: [TREE_NAME, FUNCTION] } : valueSchema(rule)]),
      ),
      ...(leafOption && REFERENCE_KEYS),
      ...(type === 'do' && { strict: STRICT }),
      children: childrenSchema(kind),
    },
    required,
    additionalProperties: false,
    ...(leafOption && { anyOf: ['name', 'call'].map((key) => ({ properties: { [key]: true }, required: [key] })) }),
  };
}

/** The JSON Schema of tree documents. The build writes it to the package as `schema.json`. */
export function treeSchema(): Schema {
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'A Tickwood behaviour tree',
    // VS Code's own keywords.
    allowComments: true,
    allowTrailingCommas: true,
    type: 'object',
    properties: {
      $schema: { type: 'string' },
      ...COMMENT,
      version: { const: FORMAT_VERSION },
      strict: STRICT,
      root: NODE,
      subtrees: { type: 'object', properties: COMMENT, additionalProperties: NODE },
    },
    required: ['version', 'root'],
    additionalProperties: false,
    definitions: {
      function: {
        type: 'object',
        properties: { ...REFERENCE_KEYS, ...COMMENT },
        required: ['call'],
        additionalProperties: false,
      },
      node: {
        type: 'object',
        properties: { type: { enum: Object.keys(KINDS) } },
        required: ['type'],
        allOf: Object.entries(KINDS).map(([type, kind]) => ({
          if: { properties: { type: { const: type } }, required: ['type'] },
          // biome-ignore lint/suspicious/noThenProperty: a keyword of JSON Schema
          then: nodeSchema(type, kind),
        })),
      },
    },
  };
}
