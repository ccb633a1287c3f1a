import { computed, effect } from "@preact/signals";
import { Moon, Sun } from "lucide-preact";
import { mediaMatches, remembered } from "./browser";
import { Button } from "./controls";

const chosen = remembered<"light" | "dark" | "system">("theme", "system");
const systemIsDark = mediaMatches("(prefers-color-scheme: dark)");

export const isDark = computed(() =>
  chosen.value === "system" ? systemIsDark.value : chosen.value === "dark",
);

effect(() => {
  document.documentElement.dataset.theme = isDark.value ? "dark" : "light";
});

export function switchTheme() {
  chosen.value = isDark.value ? "light" : "dark";
}

export function ThemeButton() {
  const label = isDark.value ? "Light theme" : "Dark theme";
  return <Button icon={isDark.value ? Sun : Moon} look="quiet" label={label} onClick={switchTheme} />;
}
