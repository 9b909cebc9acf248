// The browser's storage, seen and changed behind the site's back.

import type { Page } from "playwright-core";
import { site } from "./browser";

export const storageOf = (page: Page) => page.evaluate((): Record<string, string> => ({ ...localStorage }));

/** Stores values while no script of the site runs. */
export async function plant(page: Page, values: Record<string, string>): Promise<void> {
  const body = '<link rel="icon" href="icon.svg">';
  await page.route(`${site}blank`, (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(`${site}blank`);
  await page.evaluate((values) => void Object.assign(localStorage, values), values);
  await page.goto("about:blank");
}

/** Uses up the storage, to the last letter. */
export function fillStorage(page: Page): Promise<void> {
  return page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem("filler", (localStorage.getItem("filler") ?? "") + "x".repeat(size));
      } catch {
        // Half as much may fit.
      }
    }
  });
}

export function blockStorage(page: Page): Promise<unknown> {
  return page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
  });
}

/** Tells the page that its tab has gone to the background. */
export function hide(page: Page): Promise<void> {
  return page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
}
