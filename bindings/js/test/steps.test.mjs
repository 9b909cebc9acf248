import assert from "node:assert/strict";
import { it } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { StepPlayer } from "gridrules";

const update = (view, ...steps) => ({ view, events: steps.map((step) => ({ step })) });

/** A player whose animations end when the test says so. */
function stage() {
  const [log, running] = [[], []];
  const player = new StepPlayer({
    animate(step) {
      log.push(step.events.map((event) => event.step).join(""));
      step.onStop(() => log.push("stop"));
      return new Promise((resolve, reject) => running.push({ resolve, reject }));
    },
    draw: (view) => log.push(view),
  });
  const end = (how = "resolve") => {
    running.shift()[how](new Error("lost a sprite"));
    return settle();
  };
  return { player, log, end };
}

it("plays steps one after another, and updates in order", async () => {
  const { player, log, end } = stage();
  const played = [player.play(update("A", 0, 0, 1)), player.play(update()), player.play(update("B", 0))];
  assert.deepEqual([log, player.busy], [["00"], true]);
  for (let step = 0; step < 3; step++) await end();
  assert.deepEqual([log, player.busy], [["00", "1", "A", "0", "B"], false]);
  assert.deepEqual(await Promise.all(played), ["finished", "finished", "finished"]);
});

it("skips to the latest view, and ignores the old animation's end", async () => {
  const { player, log, end } = stage();
  const played = [player.play(update("A", 0, 1)), player.play(update("B", 0))];
  player.skip();
  assert.deepEqual(await Promise.all(played), ["skipped", "skipped"]);
  player.play(update("C", 5, 6));
  await end();
  assert.deepEqual([log, player.busy], [["0", "stop", "B", "5"], true]);
});

it("cancels without drawing", async () => {
  const { player, log, end } = stage();
  const played = player.play(update("A", 0, 1));
  player.cancel();
  await end();
  assert.deepEqual([await played, log, player.busy], ["cancelled", ["0", "stop"], false]);
});

it("draws the view and goes on when an animation fails", async () => {
  const { player, log, end } = stage();
  const failed = assert.rejects(player.play(update("A", 0, 1)), /lost a sprite/);
  player.play(update("B", 7));
  await end("reject");
  await failed;
  assert.deepEqual(log, ["0", "A", "7"]);
});

it("is idle by the time that an update resolves", async () => {
  const player = new StepPlayer({ animate() {} });
  await player.play(update("A", 0));
  assert.equal(player.busy, false);
});
