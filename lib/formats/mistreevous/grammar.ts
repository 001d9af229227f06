export const COMPOSITES = ['sequence', 'selector', 'parallel', 'race', 'all', 'lotto'];
export const DECORATORS = ['repeat', 'retry', 'flip', 'succeed', 'fail'];
export const NODE_TYPES = [...COMPOSITES, ...DECORATORS, 'action', 'condition', 'wait', 'branch'];

export const GUARDS = ['while', 'until'];
export const CALLBACKS = ['entry', 'step', 'exit'];
export const ATTRIBUTES = [...GUARDS, ...CALLBACKS];

/** The key that holds a node's number or range. */
export const AMOUNT_KEYS: Readonly<Record<string, string | undefined>> = {
  repeat: 'iterations',
  retry: 'attempts',
  wait: 'duration',
};
