// The editor, worked as a designer works it.

import type { Cell } from "gridrules";
import type { Page } from "playwright-core";
import { Geometry } from "../../src/board/geometry";
import { sceneryOf } from "../../src/editor/scenery";
import type { Fields } from "../../src/editor/text";
import { button, downloaded, expectText, newTab, STILL, visit } from "./browser";
import { drag, pointAt } from "./player";

export async function openEditor(options = STILL): Promise<Page> {
  const page = await newTab(options);
  await visit(page, "editor");
  return page;
}

export const exported = (page: Page) => downloaded(page, "Export");

export const exportedLevel = async (page: Page) => JSON.parse((await exported(page)).text);

export const levelNames = (page: Page) => page.getByLabel("Your levels").locator("option").allTextContents();

export const switchTo = (page: Page, label: string) => page.getByLabel("Your levels").selectOption({ label });

export async function dragOnCanvas(page: Page, level: Fields, from: Cell, to = from, byFinger = false): Promise<void> {
  const geometry = new Geometry(sceneryOf(level));
  await page.waitForSelector(`.board[style*="--across: ${geometry.width}; --down: ${geometry.height}"]`);
  await page.locator(".canvas").scrollIntoViewIfNeeded();
  await drag(page, await pointAt(page, geometry, from), await pointAt(page, geometry, to), byFinger);
}

export async function paint(page: Page, level: Fields, brush: string, from: Cell, to = from, byFinger = false) {
  await button(page, brush).click();
  await dragOnCanvas(page, level, from, to, byFinger);
}

export async function fill(page: Page, label: string, value: string): Promise<void> {
  await page.getByLabel(label, { exact: true }).fill(value);
  await page.keyboard.press("Tab");
}

/** Waits until the editor has opened or refused the file. */
export async function upload(page: Page, name: string, content: string | Buffer): Promise<void> {
  await page.setInputFiles("input[type=file]", { name, mimeType: "application/json", buffer: Buffer.from(content) });
  await expectText(page, ".note", name);
}
