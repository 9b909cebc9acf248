// Opening and saving a folder of levels.

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { zipSync } from "fflate";
import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { button, expectText, newTab, STILL, visit } from "./support/browser";
import {
  expectAccepted,
  exported,
  exportedZip,
  fill,
  levelNames,
  openEditor,
  paint,
  switchTo,
  upload,
} from "./support/editor";

const SIZE = { rows: 5, cols: 5 };
const level = (name: string, keys = {}) => JSON.stringify({ game: "match3", name, ...SIZE, kinds: 4, ...keys });
const FILES = {
  "world/level-2.json": level("Two", { include: "../shared.json" }),
  "world/level-10.json": `// The boss.\r\n${level("Ten")}`,
  "shared.json": '{"include": "lib/more.json", "elements": {"barrel": {"like": "plank", "hp": 3}}}',
  "lib/more.json": '{"elements": {"plank": {"like": "crate"}}}',
};

/** The browser's own private folder stands in for the one that a designer would pick. */
async function withPicker(): Promise<Page> {
  const page = await newTab(STILL);
  await page.addInitScript(() =>
    Object.assign(window, { showDirectoryPicker: () => navigator.storage.getDirectory() }),
  );
  await visit(page, "editor/levels");
  return page;
}

function writeToDisk(page: Page, files: Record<string, string>): Promise<void> {
  return page.evaluate(async (files) => {
    for (const [path, text] of Object.entries(files)) {
      const names = path.split("/");
      let directory = await navigator.storage.getDirectory();
      for (const name of names.slice(0, -1)) directory = await directory.getDirectoryHandle(name, { create: true });
      const stream = await (await directory.getFileHandle(names.at(-1) ?? "", { create: true })).createWritable();
      await stream.write(text);
      await stream.close();
    }
  }, files);
}

function readDisk(page: Page): Promise<Record<string, string>> {
  return page.evaluate(async () => {
    const files: Record<string, string> = {};
    const directories = [{ path: "", handle: await navigator.storage.getDirectory() }];
    for (const { path, handle } of directories) {
      for await (const [name, inner] of handle.entries()) {
        if (inner.kind === "directory") directories.push({ path: `${path}${name}/`, handle: inner });
        else files[path + name] = await (await inner.getFile()).text();
      }
    }
    return files;
  });
}

test("with no picker, a folder is opened with its shared files, whose elements are brushes, and comes back as a ZIP", async () => {
  const folder = mkdtempSync(join(tmpdir(), "levels-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, text] of Object.entries({ ...FILES, "package.json": '{"private": true}', ".git/a.json": "" })) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const page = await newTab(STILL);
  await page.addInitScript(() => Object.assign(window, { showDirectoryPicker: undefined }));
  await visit(page, "editor/levels");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Open folder").click()]);
  await chooser.setFiles(folder);
  await expectText(page, ".note", "2 levels and 2 shared files.");
  expect(await page.locator(".remarks b").allTextContents()).toEqual(["package.json"]);
  expect(await levelNames(page)).toEqual(["Two", "Ten"]);
  expect(await button(page, "Save folder").count()).toBe(0);

  await switchTo(page, "Two");
  await paint(page, SIZE, "barrel", [4, 0]);
  await expectAccepted(page);
  const painted = (await exported(page)).text;
  expect(JSON.parse(painted)).toMatchObject({ include: "../shared.json", board: { 4: "barrel ? ? ? ?" } });
  await button(page, "Play").click();
  await page.waitForSelector(".play .board");
  await visit(page, "editor/levels");
  expect((await exportedZip(page)).files).toEqual({
    ...FILES,
    "world/level-2.json": painted,
    "editor-campaign.json": expect.any(String),
  });

  await switchTo(page, "lib/more.json");
  await page.getByLabel("JSON", { exact: true }).fill('{"elements": {"plank": {"hp": 0}}}');
  await switchTo(page, "Two");
  await expectText(page, ".verdict .error", "lib/more.json: elements.plank");
});

test("saving writes what was edited, and replaces a file that has changed only on request", async () => {
  const page = await withPicker();
  const stranger = { "003-new.json": "not ours" };
  await writeToDisk(page, { ...FILES, ...stranger });
  await button(page, "Open folder").click();
  await button(page, "Duplicate Ten").click();
  await switchTo(page, "Ten (2)");
  await fill(page, "Name", "New");
  await switchTo(page, "Two");
  await fill(page, "Kinds", "5");
  const path = "world/level-2.json";
  const ours = FILES[path].replace(":4", ":5");
  await writeToDisk(page, { "world/003-new.json": "not ours either" });
  await button(page, "Save folder").click();
  await expectText(page, ".note", "3 files written");
  const saved = await readDisk(page);
  expect(saved).toEqual({
    ...FILES,
    ...stranger,
    [path]: ours,
    "world/003-new.json": "not ours either",
    "world/003-new-2.json": FILES["world/level-10.json"].replace("Ten", "New"),
    "editor-campaign.json": expect.stringContaining("world/003-new-2.json"),
  });

  const theirs = { [path]: level("Theirs") };
  await writeToDisk(page, theirs);
  await page.reload();
  await button(page, "Save folder").click();
  await expectText(page, ".clashes", path);
  await page.keyboard.press("Escape");
  await button(page, "Save folder").click();
  await button(page, "Take the disk's").click();
  await expectText(page, ".note", "0 files written");
  expect([await readDisk(page), await levelNames(page)]).toEqual([{ ...saved, ...theirs }, ["Theirs", "Ten", "New"]]);

  await button(page, "Undo").click();
  await writeToDisk(page, { [path]: "changed" });
  await button(page, "Save folder").click();
  await page.waitForSelector(".clashes");
  await writeToDisk(page, { [path]: "changed again" });
  await button(page, "Replace them with mine").click();
  await expectText(page, ".remarks", "changed again while it was being saved");
  await button(page, "Save folder").click();
  await button(page, "Replace them with mine").click();
  await expectText(page, ".note", "1 file written");
  expect(await readDisk(page)).toEqual(saved);
});

test("a level that comes alone says which shared file it lacks, and takes it; a bad ZIP changes nothing", async () => {
  const page = await openEditor();
  await upload(page, "two.json", level("Two", { include: "lib/more.json", goals: [{ collect: "plank", count: 1 }] }));
  await expectText(page, ".verdict .error", "includes lib/more.json, which is not here");
  await upload(page, "more.json", FILES["lib/more.json"]);
  await paint(page, SIZE, "plank", [2, 2]);
  await expectAccepted(page);

  const many = Object.fromEntries(Array.from({ length: 501 }, (_, index) => [`${index}.json`, new Uint8Array()]));
  for (const [name, content, why] of [
    ["text.zip", Buffer.from("no zip"), "could not read it"],
    ["many.zip", Buffer.from(zipSync(many)), "up to 500"],
    ["huge.zip", Buffer.from(zipSync({ "a.json": new Uint8Array(1 << 20) })), "no level"],
  ] as const) {
    await upload(page, name, content);
    await expectText(page, ".note", why);
    expect(await levelNames(page)).toEqual(["Two"]);
  }
});
