// The type-level stack of open nodes. Each check is a `this` type: `unknown` when the call is allowed, and
// otherwise a sentence, which the compiler then quotes in its error.

/** The nesting of a builder to which nothing has been added. */
export type Empty = ['root'];

/** The nesting inside a composite. A helper that adds children takes a builder of `InComposite<TOuter>`. */
export type InComposite<TOuter> = ['many', TOuter];

/** The nesting inside a decorator that has no child yet. */
export type InDecorator<TOuter> = ['one', TOuter];

export type Added<S> = S extends ['root'] ? ['done'] : S extends ['one', infer Outer] ? ['full', Outer] : S;

export type Ended<S> = S extends [string, infer Outer] ? Outer : S;

export type CanAdd<S> = S extends ['full', unknown]
  ? 'A decorator takes one child: add .end()'
  : S extends ['done']
    ? 'A tree has one root'
    : unknown;

export type CanEnd<S> = S extends [string]
  ? 'Nothing is open: remove .end()'
  : S extends ['one', unknown]
    ? 'A decorator needs a child'
    : unknown;

export type CanBuild<S> = S extends ['done']
  ? unknown
  : S extends ['root']
    ? 'The tree is empty'
    : 'A node is still open: add .end()';
