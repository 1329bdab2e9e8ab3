import type { ComponentChildren, JSX } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";

import { isReading } from "../core/modules.ts";
import type { Color } from "../core/types.ts";
import { notice } from "../state/notices.ts";
import { Icon, type IconName } from "./icon.tsx";

interface ButtonProps {
  onClick: () => void;
  icon?: IconName;
  /** Its name, if it shows no words or too few. */
  label?: string;
  kind?: "primary" | "tool" | "quiet" | "chip" | "row";
  disabled?: boolean;
  current?: boolean;
  children?: ComponentChildren;
}

/** A disabled one keeps the focus, so that a keyboard's place is not lost. */
export const Button = ({
  onClick,
  icon,
  label,
  kind,
  disabled,
  current,
  children,
}: ButtonProps): JSX.Element => (
  <button
    type="button"
    class={`button ${kind ?? ""}`}
    aria-label={label}
    title={label}
    aria-disabled={disabled}
    aria-current={current || undefined}
    onClick={() => disabled || onClick()}
  >
    {icon && <Icon name={icon} />}
    {children}
  </button>
);

export const Disc = ({ color }: { color: Color }): JSX.Element => <span class={`disc ${color}`} />;

interface SwitchProps {
  label: string;
  about?: string;
  on: boolean;
  onChange: (on: boolean) => void;
}

export const Switch = ({ label, about, on, onChange }: SwitchProps): JSX.Element => (
  <label class="switch">
    <span>
      {label}
      {about && <small>{about}</small>}
    </span>
    <input type="checkbox" role="switch" checked={on} onChange={() => onChange(!on)} />
  </label>
);

interface ChoiceProps<T> {
  label: string;
  value: T;
  options: [T, ComponentChildren][];
  onChange: (value: T) => void;
}

export function Choice<T>({ label, value, options, onChange }: ChoiceProps<T>): JSX.Element {
  const name = useId();
  return (
    <fieldset class="choice">
      <legend>{label}</legend>
      <div>
        {options.map(([option, content]) => (
          <label key={String(option)}>
            <input
              type="radio"
              name={name}
              checked={option === value}
              onChange={() => onChange(option)}
            />
            {content}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export const FileButton = ({
  onFile,
  children,
}: {
  onFile: (file: File) => void;
  children: string;
}): JSX.Element => (
  <label class="button file">
    <Icon name="open" />
    {children}
    <input
      type="file"
      onChange={({ currentTarget: input }) => {
        const file = input.files?.[0];
        if (file) onFile(file);
        input.value = "";
      }}
    />
  </label>
);

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, onClose, children }: DialogProps): JSX.Element {
  const [element, id] = [useRef<HTMLDialogElement>(null), useId()];
  useEffect(() => {
    const opener = document.activeElement;
    element.current?.showModal();
    return () => void setTimeout(() => opener instanceof HTMLElement && opener.focus());
  }, []);
  return (
    <dialog ref={element} aria-labelledby={id} onClose={onClose}>
      <div class="dialog-head">
        <h2 id={id}>{title}</h2>
        <Button kind="quiet" icon="close" label="Close" onClick={onClose} />
      </div>
      <Notice />
      {children}
    </dialog>
  );
}

/** A dialog covers the page, so each has a place for the notice too. */
export const Notice = (): JSX.Element => (
  <div class="notice-place" role="alert">
    {isReading.value && <progress aria-label="Reading the file" />}
    {notice.value && (
      <div class="notice">
        <p>{notice.value}</p>
        <Button kind="quiet" icon="close" label="Dismiss" onClick={() => (notice.value = null)} />
      </div>
    )}
  </div>
);

/** Hands a text to the person as a file. */
export function saveFile(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** As an element's `ref`, scrolls it into view when it appears. */
export function reveal(element: HTMLElement | null): void {
  if (element) requestAnimationFrame(() => element.scrollIntoView({ block: "nearest" }));
}
