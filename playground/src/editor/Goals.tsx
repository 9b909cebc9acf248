// The goals of a level.

import type { GoalKind } from "gridrules";
import { Plus, Trash2 } from "lucide-preact";
import { term, words } from "../i18n";
import { goalName } from "../play/Scoreboard";
import { Action, Choice } from "../site/controls";
import { isKind } from "./brushes";
import { set, text, write } from "./draft";
import { type Fields, fieldsOf, listOf } from "./fields";
import type { LevelText } from "./level";
import { NumberField } from "./NumberField";
import { withValue } from "./text";

const ACTIONS: GoalKind[] = ["collect", "clear", "spread", "bring_down", "counter", "score"];
const MOST_KINDS = 12;

/** A goal without its number, as `action subject`. */
function aimOf(goal: Fields): string {
  const action = ACTIONS.find((action) => action in goal) ?? "";
  return action === "score" ? action : `${action} ${goal[action]}`;
}

function aimsFor(level: LevelText): string[] {
  const { palette } = level.board;
  const elements = palette.flatMap(({ word, goal }) => (goal ? `${goal} ${word}` : []));
  const kinds = palette.filter(isKind).slice(0, MOST_KINDS);
  const collected = [...kinds.map(({ word }) => word), "line", "blast", "rainbow"].map((word) => `collect ${word}`);
  const counters = Object.keys(fieldsOf(level.normal.counters)).map((name) => `counter ${name}`);
  return [...elements, ...collected, ...counters, "score"];
}

function nameOf(aim: string): string {
  const [type, subject] = aim.split(" ");
  if (subject === "0") return `${term(type ?? "")} ${words().play.kind(0)}`;
  return goalName({ type: type as GoalKind, ...(Number(subject) ? { kind: Number(subject) } : { name: subject }) });
}

/** From one kind to another the count stays: an arrow key passes through many. */
function goalFor(aim: string, old: Fields = {}): Fields {
  const [action = "", subject] = aim.split(" ");
  if (action === "score") return { score: 5000 };
  if (action === "counter") return { counter: subject, count: 10 };
  const isCounted = action === "bring_down" || (action === "collect" && subject !== "treasure");
  if (Number.isInteger(Number(subject))) return { [action]: Number(subject), count: old.count ?? 20 };
  return { [action]: subject, count: isCounted ? 2 : undefined };
}

export function Goals({ level }: { level: LevelText }) {
  const { editor, play } = words();
  const goals = listOf(level.written.goals).map(fieldsOf);
  return (
    <>
      <h2>{play.goals}</h2>
      {goals.map((goal, index) => {
        const amount = "score" in goal ? "score" : "count";
        return (
          <div class="goal-row" key={index}>
            <Choice
              label={editor.goal(index + 1)}
              value={aimOf(goal)}
              options={aimsFor(level)}
              name={nameOf}
              onChange={(aim) => set(["goals", index], goalFor(aim, goal))}
            />
            {"clear" in goal ? null : (
              <NumberField
                label={editor.count}
                value={goal[amount]}
                min={"counter" in goal ? 0 : 1}
                blank={amount === "count" ? editor.all : undefined}
                onChange={(value) => set(["goals", index, amount], value)}
              />
            )}
            <button
              type="button"
              class="action"
              aria-label={editor.removeGoal(index + 1)}
              onClick={() => write(withValue(text.value, ["goals", index], undefined))}
            >
              <Trash2 aria-hidden="true" />
            </button>
          </div>
        );
      })}
      <Action icon={Plus} label={editor.addGoal} onClick={() => set(["goals", goals.length], goalFor("collect 1"))} />
    </>
  );
}
