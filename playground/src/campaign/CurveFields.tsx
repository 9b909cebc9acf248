// The fields of a curve of targets, with its picture.

import { signal } from "@preact/signals";
import { NumberField } from "../editor/NumberField";
import { words } from "../i18n";
import { Choice } from "../site/controls";
import { CurveChart } from "./CurveChart";
import { type Curve, SHAPES, targetsAlong } from "./curve";

export const curve = signal<Curve>({ first: 85, last: 45, shape: "sawtooth" });

export function CurveFields({ count }: { count: number }) {
  const { campaign } = words();
  const change = (part: Partial<Curve>) => (curve.value = { ...curve.value, ...part });
  const end = (key: "first" | "last") => (
    <NumberField
      label={campaign[key]}
      value={curve.value[key]}
      min={1}
      max={99}
      onChange={(value) => change({ [key]: value })}
    />
  );
  const points = targetsAlong(curve.value, count).map((target, index) => ({ name: `${index + 1}`, target }));
  return (
    <>
      <div class="fields">
        {end("first")}
        {end("last")}
        <Choice
          label={campaign.shape}
          value={curve.value.shape}
          options={SHAPES}
          name={(shape) => campaign.shapes[shape]}
          onChange={(shape) => change({ shape })}
        />
      </div>
      <CurveChart points={points} />
    </>
  );
}
