// The editor's list of levels, in one tab and in two.

import { expect, test } from "vitest";
import { button, expectText, secondTab, visit } from "./support/browser";
import { exportedLevel, fill, levelNames, openEditor, paint, startFrom, switchTo } from "./support/editor";
import { gameOf } from "./support/sharing";
import { fillStorage, storageOf } from "./support/storage";

const SIZE = { rows: 8, cols: 8 };

test("levels are added, copied, switched and deleted, and each has its own history", async () => {
  const page = await openEditor();
  await fill(page, "Moves", "11");
  await startFrom(page, "Match-3", "4. Crates");
  expect(await button(page, "Undo").isEnabled()).toBe(false);
  await fill(page, "Moves", "22");
  await button(page, "Duplicate").click();
  await fill(page, "Moves", "33");
  await switchTo(page, "My level");
  await page.reload();
  await button(page, "Undo").click();
  expect((await exportedLevel(page)).end).toEqual({ moves: 20 });
  await paint(page, SIZE, "Wall", [0, 0]);
  expect(await levelNames(page)).toEqual(["My level", "4. Crates", "4. Crates (2)"]);

  await switchTo(page, "4. Crates");
  await button(page, "Delete").click();
  await button(page, "Cancel").click();
  expect((await exportedLevel(page)).end).toEqual({ moves: 22 });
  await button(page, "Delete").click();
  await button(page, "Delete it").click();
  await page.reload();
  expect((await exportedLevel(page)).end).toEqual({ moves: 33 });
  expect(await levelNames(page)).toEqual(["My level", "4. Crates"]);
});

test("two tabs each keep their level, and follow each other in the same one", async () => {
  const page = await openEditor();
  await fill(page, "Name", "First");
  const other = await secondTab(page);
  await visit(other, "editor");
  await fill(other, "Moves", "11");
  await expect.poll(() => page.getByLabel("Moves").inputValue()).toBe("11");
  await startFrom(other, "Match-3", "4. Crates");
  await fill(page, "Kinds", "4");
  await page.reload();
  expect(await exportedLevel(page)).toMatchObject({ name: "First", kinds: 4, end: { moves: 11 } });
  expect(await levelNames(page)).toEqual(["First", "4. Crates"]);

  await switchTo(other, "First");
  await button(other, "Delete").click();
  await button(other, "Delete it").click();
  await expectText(page, ".note", "deleted in another tab");
  await fill(page, "Kinds", "6");
  await expect.poll(() => levelNames(other)).toEqual(["First", "4. Crates"]);
});

test("a tab that has missed another's change keeps its own in a copy", async () => {
  const page = await openEditor();
  await fill(page, "Name", "Shared");
  const other = await secondTab(page, { isDeaf: true });
  await visit(other, "editor");
  await fill(page, "Moves", "11");
  await expect.poll(async () => JSON.stringify(await storageOf(other))).toContain(": 11}");
  await fill(other, "Moves", "22");
  await expectText(other, ".note", "kept in a copy");
  expect((await exportedLevel(page)).end).toEqual({ moves: 11 });
  await switchTo(page, "Shared (2)");
  expect((await exportedLevel(page)).end).toEqual({ moves: 22 });
});

test("a full storage is said, and the levels last as long as the page", async () => {
  const page = await openEditor();
  await fillStorage(page);
  await fill(page, "Moves", "11");
  await expectText(page, ".storage-warning", "full or blocked");
  await startFrom(page, "Match-3", "4. Crates");
  await switchTo(page, "My level");
  expect((await exportedLevel(page)).end).toEqual({ moves: 11 });
});

test("a trial of a level outlasts a reload, until the level is changed", async () => {
  const page = await openEditor();
  await button(page, "Play").click();
  await button(page, "Bot plays").click();
  await expect.poll(() => page.locator("[data-counter=score]").textContent()).not.toBe("0");
  await page.reload();
  expect((await gameOf(page)).view().moves).toBeGreaterThan(0);
  await page.getByRole("link", { name: "Back to the editor" }).click();
  await fill(page, "Moves", "44");
  await button(page, "Play").click();
  await expectText(page, "[data-counter=moves_left]", "44");
});

test("the keys move among the templates, and only a press adds a level", async () => {
  const page = await openEditor();
  await fill(page, "Name", "Mine");
  await button(page, "New level").focus();
  for (const key of ["ArrowDown", "Enter", "ArrowDown", "Tab", "ArrowDown", "Escape"]) await page.keyboard.press(key);
  expect([await levelNames(page), await page.getByLabel("Name").inputValue()]).toEqual([["Mine"], "Mine"]);
});
