import { deflateSync } from "node:zlib";
import type { Game, Save } from "gridrules";
import type { Page } from "playwright-core";
import { expect } from "vitest";
import { unpack } from "../../src/replay/link";
import { button, site } from "./browser";
import { engine } from "./engine";

export const linkTo = (content: unknown) => `replay/${deflateSync(JSON.stringify(content)).toString("base64url")}`;

/** The address, within the site, that the Share button gives. */
export async function sharedLink(page: Page): Promise<string> {
  await button(page, "Share").click();
  const field = page.getByLabel("Link to the replay");
  await expect.poll(() => field.inputValue()).toContain(`${site}#/replay/`);
  const link = await field.inputValue();
  await button(page, "Close").click();
  return link.replace(`${site}#/`, "");
}

/** The page's game, by way of its link. */
export async function gameOf(page: Page): Promise<Game> {
  const link = await sharedLink(page);
  return engine.loadGame((await unpack(link.replace("replay/", ""))) as Save);
}
