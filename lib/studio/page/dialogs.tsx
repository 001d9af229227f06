import { type ComponentChild, render } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { KINDS, type NodeType } from '../../core.js';
import { familyOf } from '../../inspect/palette.js';
import { explain } from './explanations.js';

const FAMILIES = { composite: 'Composite', check: 'Check', action: 'Action', decorator: 'Decorator' };

/** Those that most trees are made of come first. */
const COMMON = [
  'sequence',
  'selector',
  'reactiveSelector',
  'do',
  'task',
  'condition',
  'guard',
  'wait',
  'effect',
  'cooldown',
];
const TYPES = [...new Set([...COMMON, ...Object.keys(KINDS)])] as NodeType[];

/** Designers' words for nodes, which their explanations do not have. */
const OTHER_WORDS: Partial<Record<NodeType, string>> = {
  condition: 'if test',
  guard: 'if while when',
  wait: 'timer delay sleep pause',
  cooldown: 'timer',
  timeout: 'timer',
  repeat: 'loop forever',
  selector: 'or fallback else',
  reactiveSelector: 'priority fallback',
  sequence: 'and then',
  inverter: 'not',
  match: 'switch state',
};

/** Shows a modal dialog, and resolves with its answer or, if it is dismissed, with nothing. */
function ask<T>(title: string, content: (answer: (value?: T) => void) => ComponentChild): Promise<T | undefined> {
  const dialog = document.body.appendChild(document.createElement('dialog'));
  dialog.ariaLabel = title;
  return new Promise((resolve) => {
    const answer = (value?: T): void => {
      dialog.close();
      render(null, dialog);
      dialog.remove();
      resolve(value);
    };
    dialog.addEventListener('cancel', () => answer());
    dialog.addEventListener('pointerdown', ({ target }) => target === dialog && answer());
    render(
      <div class="sheet">
        <h2>{title}</h2>
        {content(answer)}
      </div>,
      dialog,
    );
    dialog.showModal();
    dialog.querySelector('input')?.select();
  });
}

export function askForText(title: string, suggestion: string): Promise<string | undefined> {
  return ask(title, (answer) => (
    <form
      class="bar"
      onSubmit={(event) => {
        event.preventDefault();
        answer(event.currentTarget.querySelector('input')?.value.trim());
      }}
    >
      <input aria-label={title} defaultValue={suggestion} required />
      <button type="submit">OK</button>
      <button type="button" onClick={() => answer()}>
        Cancel
      </button>
    </form>
  ));
}

function Palette({ types, pick }: { types: readonly NodeType[]; pick(type?: NodeType): void }): ComponentChild {
  const [search, setSearch] = useState('');
  const [index, setIndex] = useState(0);
  const wanted = search.trim().toLowerCase();
  const rankOf = (type: NodeType): number => {
    const tags = `${type} ${OTHER_WORDS[type] ?? ''} ${familyOf({ type })}`.toLowerCase();
    const words = wanted.split(/\s+/);
    return [
      type.toLowerCase() === wanted,
      type.toLowerCase().startsWith(wanted),
      words.every((word) => ` ${tags}`.includes(` ${word}`)),
      type.toLowerCase().includes(words.join('')),
      words.every((word) => `${tags} ${explain(type).toLowerCase()}`.includes(word)),
    ].indexOf(true);
  };
  const found = types.filter((type) => rankOf(type) >= 0).sort((one, other) => rankOf(one) - rankOf(other));
  useLayoutEffect(() => void document.getElementById(`palette-${index}`)?.scrollIntoView({ block: 'nearest' }));
  const onKeyDown = (event: KeyboardEvent): void => {
    const way = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!way && event.key !== 'Enter') return;
    event.preventDefault();
    if (way) setIndex(Math.max(0, Math.min(index + way, found.length - 1)));
    else if (found[index]) pick(found[index]);
  };
  return (
    <>
      <input
        role="combobox"
        aria-label="Search the nodes"
        aria-expanded="true"
        aria-controls="palette"
        aria-activedescendant={`palette-${index}`}
        placeholder="Search by name, or by what it does"
        onKeyDown={onKeyDown}
        onInput={({ currentTarget }) => {
          setSearch(currentTarget.value);
          setIndex(0);
        }}
      />
      <div id="palette" role="listbox" aria-label="Nodes">
        {found.map((type, at) => (
          <button
            type="button"
            role="option"
            key={type}
            id={`palette-${at}`}
            tabIndex={-1}
            aria-selected={at === index}
            onClick={() => pick(type)}
          >
            <strong>{type}</strong> <small>{FAMILIES[familyOf({ type })]}</small>
            <span>{explain(type)}</span>
          </button>
        ))}
        {!found.length && <p>No node matches.</p>}
      </div>
    </>
  );
}

export function askForType(title: string, fits: (type: NodeType) => boolean): Promise<NodeType | undefined> {
  return ask(title, (answer) => <Palette types={TYPES.filter(fits)} pick={answer} />);
}
