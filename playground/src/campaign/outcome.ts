// What became of each file or level in the last thing that was done to many.

import { signal } from "@preact/signals";
import type { Phrase } from "../i18n";

export interface Remark {
  subject: string;
  says: Phrase;
  isTrouble: boolean;
}

export const remarks = signal<Remark[]>([]);

export function remark(subject: string, says: Phrase | string, isTrouble = true): void {
  remarks.value = [...remarks.value, { subject, says: typeof says === "string" ? () => says : says, isTrouble }];
}
