import { type Fields, fieldsOf } from "../editor/fields";

/** The keys of a stored object. Damaged text has none. */
export function parseFields(text: string | undefined): Fields {
  try {
    return fieldsOf(JSON.parse(text ?? ""));
  } catch {
    return {};
  }
}
