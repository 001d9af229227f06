export const MAX_DEPTH = 500;
export const MAX_NODES = 100_000;

export const TOO_DEEP = `the tree is past the depth limit of ${MAX_DEPTH} levels`;
export const TOO_LARGE = 'the tree is past the size limit of 100,000 nodes';
