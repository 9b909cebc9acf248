// The buttons, fields and notices that all pages share.

import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { term, words } from "../i18n";

interface ActionProps {
  icon: LucideIcon;
  label: string;
  onClick(): unknown;
  primary?: boolean;
  pressed?: boolean;
  disabled?: boolean;
}

export function Action({ icon: Icon, label, onClick, primary, pressed, disabled }: ActionProps) {
  return (
    <button
      type="button"
      class={primary ? "action primary" : "action"}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={onClick}
    >
      <Icon aria-hidden="true" />
      <span>{label}</span>
    </button>
  );
}

interface ChoiceProps<Value> {
  label: string;
  value: Value;
  options: readonly Value[];
  onChange(value: Value): void;
  name?(value: Value): string;
}

export function Choice<Value extends string | number>({ label, value, options, onChange, name }: ChoiceProps<Value>) {
  const all = options.includes(value) ? options : [value, ...options];
  return (
    <label class="field">
      <span>{label}</span>
      <select value={value} onChange={({ currentTarget }) => onChange(all[currentTarget.selectedIndex] ?? value)}>
        {all.map((option) => (
          <option key={option} value={option}>
            {name?.(option) ?? term(String(option))}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Notice({
  title,
  children,
  wayBack,
}: {
  title: string;
  children: ComponentChildren;
  wayBack?: ComponentChildren;
}) {
  return (
    <main class="notice">
      <div class="card" role="alert">
        <h1>{title}</h1>
        <p>{children}</p>
        {wayBack ?? (
          <a class="action primary" href="#/">
            {words().site.games}
          </a>
        )}
      </div>
    </main>
  );
}

export const BackToEditor = () => (
  <a class="action" href="#/editor">
    {words().play.backToEditor}
  </a>
);

/** A button that shows only its icon. */
export function IconButton({ icon: Icon, label, onClick, disabled }: ActionProps) {
  return (
    <button type="button" class="icon-button" title={label} aria-label={label} disabled={disabled} onClick={onClick}>
      <Icon aria-hidden="true" />
    </button>
  );
}
