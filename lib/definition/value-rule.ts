import { describe, isObject } from './text.js';

/** The values that an option takes. It is data, so that the JSON Schema can be derived from it too. */
export interface ValueRule {
  /** Finishes the sentence "x must be ...". */
  readonly expects: string;
  readonly type?: 'string' | 'boolean' | 'number' | 'integer' | 'object';
  readonly minimum?: number;
  readonly oneOf?: readonly string[];
  readonly orInfinity?: boolean;
  readonly orRange?: boolean;
  readonly orFunction?: boolean;
  readonly required?: boolean;
  readonly default?: unknown;
}

export type ValueRules = Readonly<Record<string, ValueRule>>;

export const TEXT: ValueRule = { expects: 'a string', type: 'string' };
export const FLAG: ValueRule = { expects: 'true or false', type: 'boolean' };
export const FUNCTION: ValueRule = { expects: 'a function', orFunction: true };
export const NUMBER: ValueRule = { expects: 'a finite number', type: 'number' };
export const AMOUNT: ValueRule = { expects: 'a finite number, 0 or more', type: 'number', minimum: 0 };
export const SPAN: ValueRule = { ...AMOUNT, expects: 'a number, 0 or more', orInfinity: true };
export const COUNT: ValueRule = { expects: 'a whole number, 1 or more', type: 'integer', minimum: 1 };
export const DURATION: ValueRule = {
  ...SPAN,
  expects: 'a number, 0 or more, a [min, max] range of such numbers, or a function',
  orRange: true,
  orFunction: true,
};

export function oneOf(...choices: string[]): ValueRule {
  return { expects: choices.map(describe).join(' or '), oneOf: choices };
}

export function accepts(rule: ValueRule, value: unknown): boolean {
  if (typeof value === 'function') return !!rule.orFunction;
  if (typeof value === 'number') {
    if (value === Infinity) return !!rule.orInfinity;
    const fitsType = rule.type === 'number' || (rule.type === 'integer' && Number.isInteger(value));
    return fitsType && value >= (rule.minimum ?? -Number.MAX_VALUE);
  }
  if (Array.isArray(value)) {
    const [min, max] = value;
    return !!rule.orRange && value.length === 2 && accepts(AMOUNT, min) && accepts(AMOUNT, max) && min <= max;
  }
  return rule.oneOf ? rule.oneOf.includes(value as string) : value !== null && typeof value === rule.type;
}

export function mismatch(subject: string, expects: string, value: unknown): string {
  return `${subject} must be ${expects}, not ${describe(value)}`;
}

export type Report = (message: string, option?: string) => void;

/** Reports each option that is unknown, missing or out of range. An option set to `undefined` counts as absent. */
export function checkOptions(options: unknown, rules: ValueRules, report: Report): void {
  if (!isObject(options) || Array.isArray(options)) {
    report(mismatch('the options', 'an object', options));
    return;
  }
  for (const key of Object.keys(options)) {
    if (!Object.hasOwn(rules, key))
      report(`unknown option ${describe(key)}; use ${Object.keys(rules).join(', ')}`, key);
  }
  for (const key in rules) {
    const rule = rules[key];
    const value = options[key];
    if (value === undefined ? rule.required : !accepts(rule, value)) report(mismatch(key, rule.expects, value), key);
  }
}

/** For the options of calls that build no tree. */
export function requireOptions(options: unknown, rules: ValueRules): void {
  checkOptions(options, rules, (message) => {
    throw new RangeError(message);
  });
}
