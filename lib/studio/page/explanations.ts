/** The build takes these from the doc comments of the builder's methods and their options. */
declare const BUILT_EXPLANATIONS: Readonly<
  Record<string, { text: string; options: Readonly<Record<string, string>> } | undefined>
>;

/** What a node type does, or one of its options. */
export function explain(type: string, option?: string): string {
  const explanation = Object.hasOwn(BUILT_EXPLANATIONS, type) ? BUILT_EXPLANATIONS[type] : undefined;
  return (option === undefined ? explanation?.text : explanation?.options[option]) ?? '';
}
