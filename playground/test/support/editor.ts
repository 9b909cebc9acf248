// The editor, worked as a designer works it.

import { readFile } from "node:fs/promises";
import { unzipSync } from "fflate";
import type { Cell } from "gridrules";
import type { Page } from "playwright-core";
import { Geometry } from "../../src/board/geometry";
import { sceneryOf } from "../../src/editor/scenery";
import { button, downloaded, expectText, newTab, STILL, visit } from "./browser";
import { dragThrough, pointAt } from "./player";
import { sketched } from "./sketch";

export async function openEditor(options = STILL, address = "editor"): Promise<Page> {
  const page = await newTab(options);
  await visit(page, address);
  return page;
}

export const exported = (page: Page) => downloaded(page, "Export");

export const exportedLevel = async (page: Page) => JSON.parse((await exported(page)).text);

export async function exportedZip(page: Page): Promise<{ zip: Buffer; files: Record<string, string> }> {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Export ZIP").click()]);
  const zip = await readFile(await download.path());
  const files = Object.entries(unzipSync(zip)).map(([path, bytes]) => [path, Buffer.from(bytes).toString()]);
  return { zip, files: Object.fromEntries(files) };
}

export async function levelNames(page: Page): Promise<string[]> {
  await page.waitForSelector(".level-cards");
  return page.locator(".level-cards .card-name").allTextContents();
}

export const switchTo = (page: Page, name: string) => button(page, `Edit ${name}`).click();

export async function startFrom(page: Page, game: string, template: string): Promise<void> {
  await button(page, "New level").click();
  for (const name of [game, template])
    await page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
}

/** `level` needs only the keys that give the board its size and shape. */
export async function dragOver(page: Page, level: object, cells: Cell[], byFinger = false): Promise<void> {
  const geometry = new Geometry(sceneryOf(sketched({ game: "match3", ...level })));
  await page.waitForSelector(`.board[style*="--across: ${geometry.width}; --down: ${geometry.height}"]`);
  await page.locator(".canvas").scrollIntoViewIfNeeded();
  await dragThrough(page, await Promise.all(cells.map((cell) => pointAt(page, geometry, cell))), byFinger);
}

export const dragOnCanvas = (page: Page, level: object, from: Cell, to = from, byFinger = false) =>
  dragOver(page, level, [from, to], byFinger);

export async function paint(page: Page, level: object, brush: string, from: Cell, to = from, byFinger = false) {
  await button(page, brush).click();
  await dragOnCanvas(page, level, from, to, byFinger);
}

export async function fill(page: Page, label: string, value: string): Promise<void> {
  await page.getByLabel(label, { exact: true }).fill(value);
  await page.keyboard.press("Tab");
}

/** Waits until the editor has opened or refused the file. */
export async function upload(page: Page, name: string, content: string | Buffer): Promise<void> {
  await page.setInputFiles("input[name=files]", { name, mimeType: "application/json", buffer: Buffer.from(content) });
  await expectText(page, ".note", name.replace(".zip", ""));
}

export const expectAccepted = (page: Page) =>
  expectText(page, ".verdict[aria-busy=false]", "The engine accepts this level.");
