// The engine's error or warnings, under the board.

import { CircleCheck, CircleX, LoaderCircle, TriangleAlert } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { words } from "../i18n";
import { findings, keepChecking, lastFindings } from "./check";
import { reading } from "./draft";

export function Verdict() {
  const { editor } = words();
  useLayoutEffect(keepChecking, []);
  const { level, missing } = reading.value;
  const isBusy = findings.value === undefined;
  // While the next check runs, old complaints stay, dimmed, so that they do not flicker. An old tick never does.
  const { error, warnings = [] } = findings.value ?? lastFindings.value ?? {};
  return (
    <ul class="verdict" aria-live="polite" aria-busy={isBusy}>
      {isBusy && (
        <li class="checking">
          <LoaderCircle aria-hidden="true" /> {editor.checking}
        </li>
      )}
      {error && (
        <li class="error">
          <CircleX aria-hidden="true" /> {missing && level ? editor.missingShared(missing) : error}
        </li>
      )}
      {warnings.map((warning) => (
        <li key={warning} class="warning">
          <TriangleAlert aria-hidden="true" /> {warning}
        </li>
      ))}
      {level && !isBusy && !error && warnings.length === 0 && (
        <li class="fine">
          <CircleCheck aria-hidden="true" /> {editor.fine}
        </li>
      )}
    </ul>
  );
}
