import type { Page } from "playwright-core";
import { expect } from "vitest";
import { button, site } from "./browser";

/** The address, within the site, that the Share button gives. */
export async function sharedLink(page: Page): Promise<string> {
  await button(page, "Share").click();
  const field = page.getByLabel("Link to the replay");
  await expect.poll(() => field.inputValue()).toContain(`${site}#/replay/`);
  const link = await field.inputValue();
  await button(page, "Close").click();
  return link.replace(`${site}#/`, "");
}
