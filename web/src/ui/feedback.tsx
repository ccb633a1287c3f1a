import { signal } from "@preact/signals";
import { CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";

type Tone = "good" | "bad" | "warn" | "info";

const icons = { good: CircleCheck, bad: TriangleAlert, warn: TriangleAlert, info: Info };

export function Notice({ tone, children }: { tone: Tone; children: ComponentChildren }) {
  const Icon = icons[tone];
  return (
    <div class={`notice ${tone}`}>
      <Icon size={16} />
      <div class="grow written">{children}</div>
    </div>
  );
}

export function Empty(props: {
  icon: LucideIcon;
  title: string;
  text: string;
  children?: ComponentChildren;
}) {
  return (
    <div class="empty">
      <props.icon size={40} strokeWidth={1.5} />
      <h2>{props.title}</h2>
      <p>{props.text}</p>
      {props.children && <div class="row">{props.children}</div>}
    </div>
  );
}

const toasts = signal<{ tone: Tone; text: string }[]>([]);

export function toast(text: string, tone: Tone = "good") {
  const shown = { tone, text };
  toasts.value = [...toasts.value.filter((other) => other.text !== text), shown];
  const timeToRead = 2500 + 50 * text.length;
  setTimeout(() => {
    toasts.value = toasts.value.filter((other) => other !== shown);
  }, timeToRead);
}

export function reasonOf(error: unknown) {
  return error instanceof Error ? error.message : String(error);
}

/** Waits for work that a person asked for, and tells them if it fails. */
export async function attempt<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    toast(reasonOf(error), "bad");
    return undefined;
  }
}

export function Toasts() {
  // As a popover it lies over an open dialog, which is where most refusals are met.
  const raise = (element: HTMLElement | null) => {
    element?.togglePopover?.(false);
    element?.togglePopover?.(true);
  };
  return (
    <div class="toasts" role="status" popover="manual" ref={raise}>
      {toasts.value.map(({ tone, text }) => (
        <Notice key={text} tone={tone}>
          {text}
        </Notice>
      ))}
    </div>
  );
}
