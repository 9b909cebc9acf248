// What the engine says of the level. Its check plays trial games, so a worker makes it.

import { useSignal } from "@preact/signals";
import { CircleCheck, CircleX, TriangleAlert } from "lucide-preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { Background, messageOf, Stopped } from "../engine/background";
import { words } from "../i18n";
import { reading } from "./draft";
import { describeFault } from "./faults";
import type { Fields } from "./text";

interface Findings {
  level: Fields;
  error?: string;
  warnings: string[];
}

export function Verdict() {
  const { editor } = words();
  const { level, fault } = reading.value;
  const findings = useSignal<Findings | undefined>(undefined);
  const checker = useMemo(() => ({ background: new Background(), isBusy: false }), []);
  useLayoutEffect(() => () => checker.background.stop(), []);

  // One check at a time: when it ends, the level as it then stands is checked, and none in between.
  useLayoutEffect(() => {
    if (!level || checker.isBusy || findings.value?.level === level) return;
    checker.isBusy = true;
    const report = (warnings: string[], error?: string) => {
      checker.isBusy = false;
      findings.value = { level, warnings, error };
    };
    checker.background.call("check_level", { level }).then(
      ({ warnings }) => report(warnings),
      (error) => error instanceof Stopped || report([], messageOf(error)),
    );
  }, [level, findings.value]);

  const error = fault ? describeFault(fault)(words()) : findings.value?.error;
  const warnings = error ? [] : (findings.value?.warnings ?? []);
  return (
    <ul class="verdict" aria-live="polite" aria-busy={!!level && findings.value?.level !== level}>
      {error && (
        <li class="error">
          <CircleX aria-hidden="true" /> {error}
        </li>
      )}
      {warnings.map((warning) => (
        <li key={warning} class="warning">
          <TriangleAlert aria-hidden="true" /> {warning}
        </li>
      ))}
      {findings.value && !error && warnings.length === 0 && (
        <li class="fine">
          <CircleCheck aria-hidden="true" /> {editor.fine}
        </li>
      )}
    </ul>
  );
}
