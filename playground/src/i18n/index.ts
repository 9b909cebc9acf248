// The language of the page. A component that calls `words()` is drawn again when it changes.

import { effect, signal } from "@preact/signals";
import { lookUp } from "../site/look-up";
import { recall, remember } from "../storage/local";
import { en, type Words } from "./en";
import { zh } from "./zh";

export type Language = "en" | "zh";

const preferred = recall("language") ?? navigator.language;

export const language = signal<Language>(preferred.startsWith("zh") ? "zh" : "en");

export const words = (): Words => (language.value === "zh" ? zh : en);

export function toggleLanguage(): void {
  language.value = language.value === "en" ? "zh" : "en";
  remember("language", language.value);
}

/** The word for a name, or else the name. */
export const term = (name: string) => lookUp(words().terms, name) ?? name;

export const grouped = (number: number) => Math.round(number).toLocaleString("en");

export const percent = (share: number) => `${(share * 100).toFixed(1)}%`;

/** A text that follows the language. */
export type Phrase = (words: Words) => string;

effect(() => {
  document.documentElement.lang = language.value === "zh" ? "zh-Hans" : "en";
});
