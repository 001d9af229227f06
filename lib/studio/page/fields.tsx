import type { ComponentChild } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';

interface FieldProps {
  readonly label: string;
  readonly value: string;
  readonly help?: string | undefined;
  readonly placeholder?: string | undefined;
  readonly isRequired?: boolean | undefined;
  /** Asked when the field is entered. */
  readonly suggest?: (() => readonly string[]) | undefined;
  /** `typing` is the same for all keys of one visit to the field. */
  onInput(text: string, typing: unknown): void;
}

/** While it has the focus it keeps what was typed, which the value may not spell in the same way. */
export function TextField({
  label,
  value,
  help,
  placeholder,
  isRequired,
  suggest,
  onInput,
}: FieldProps): ComponentChild {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [visit, setVisit] = useState<{ suggestions: readonly string[] }>();
  const shown = useRef({ value, isTyped: false });
  useLayoutEffect(() => {
    // Such as by an edit on disk.
    const isReplaced = value !== shown.current.value && !shown.current.isTyped;
    if (input.current && (isReplaced || document.activeElement !== input.current)) input.current.value = value;
    shown.current = { value, isTyped: false };
  });
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        ref={input}
        list={suggest && `${id}-list`}
        placeholder={placeholder}
        aria-required={!!isRequired}
        aria-describedby={`${id}-help`}
        autocomplete="off"
        spellcheck={false}
        onFocus={() => setVisit({ suggestions: suggest?.() ?? [] })}
        onBlur={() => setVisit(undefined)}
        onInput={({ currentTarget }) => {
          shown.current.isTyped = true;
          onInput(currentTarget.value, visit);
        }}
      />
      <datalist id={`${id}-list`}>
        {visit?.suggestions.map((suggestion) => (
          <option key={suggestion} value={suggestion} />
        ))}
      </datalist>
      <small id={`${id}-help`}>{help}</small>
    </div>
  );
}

interface ChoiceProps<T> {
  readonly label: string;
  readonly value: T;
  readonly choices: readonly (readonly [value: T, text: string])[];
  readonly help?: string | undefined;
  onChange(value: T): void;
}

export function ChoiceField<T>({ label, value, choices, help, onChange }: ChoiceProps<T>): ComponentChild {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={choices.findIndex(([choice]) => choice === value)}
        onChange={({ currentTarget }) => onChange(choices[currentTarget.selectedIndex][0])}
      >
        {choices.map(([, text], index) => (
          <option key={text} value={index}>
            {text}
          </option>
        ))}
      </select>
      <small>{help}</small>
    </div>
  );
}
