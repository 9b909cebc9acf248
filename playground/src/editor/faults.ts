import type { Phrase } from "../i18n";
import type { Fault } from "./text";

/** Why a text is no level, for the designer. */
export function describeFault(fault: Fault): Phrase {
  if ("repeatedKey" in fault) return ({ editor }) => editor.keyTwice(fault.line, JSON.stringify(fault.repeatedKey));
  return ({ editor }) => editor.notJson(fault.line, fault.what);
}
