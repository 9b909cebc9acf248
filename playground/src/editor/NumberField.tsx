import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  label: string;
  value: unknown;
  min: number;
  max?: number;
  /** What an empty field means. Without it, the field must hold a number. */
  blank?: string;
  onChange(value: number | undefined): void;
}

/** Reports a number once it is typed in full: on the way to 12 rows, 1 row would cut the board. */
export function NumberField({ label, value, min, max, blank, onChange }: Props) {
  const shown = typeof value === "number" ? String(value) : "";
  const field = useRef<HTMLInputElement>(null);
  // Only a new value is written, so that another change to the level does not wipe what is being typed.
  useLayoutEffect(() => {
    if (field.current) field.current.value = shown;
  }, [shown]);
  const commit = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    // A text that was committed early is reported again when the focus leaves.
    if (input.value === shown && !input.validity.badInput) return;
    if (input.reportValidity()) onChange(input.value === "" ? undefined : input.valueAsNumber);
    else input.value = shown;
  };
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="number"
        min={min}
        max={max}
        required={blank === undefined}
        placeholder={blank}
        ref={field}
        onChange={commit}
      />
    </label>
  );
}
