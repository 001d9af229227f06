import type { TreeNode } from './random-trees.js';

/** With `hasGuards`, a condition that opens a sequence becomes its `while`, which only mistreevous's trees have. */
export function mdslOf(root: TreeNode, hasGuards = false): string {
  const write = (node: TreeNode): string => {
    if (!node.children) return `${node.type === 'do' ? 'action' : node.type} [${node.name}]`;
    const [first, ...rest] = node.children;
    const isGuarded = hasGuards && node.type === 'sequence' && first.type === 'condition' && rest.length > 0;
    const head = isGuarded ? `sequence while(${first.name})` : node.type === 'inverter' ? 'flip' : node.type;
    return `${head} {\n${(isGuarded ? rest : node.children).map(write).join('\n')}\n}`;
  };
  return `root { ${write(root)} }`;
}
