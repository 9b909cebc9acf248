// The browser's storage, which may be full or switched off.

const PREFIX = "gridrules.";

/** `tab` lasts as long as one tab does, through its reloads. */
type Scope = "site" | "tab";

// Where storage is blocked, naming it throws.
const storageOf = (scope: Scope) => (scope === "tab" ? sessionStorage : localStorage);

export function recall(name: string, scope: Scope = "site"): string | undefined {
  try {
    return storageOf(scope).getItem(PREFIX + name) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Stores a value, or with `undefined` removes it. Returns whether that worked. */
export function remember(name: string, value: string | undefined, scope: Scope = "site"): boolean {
  try {
    if (value === undefined) storageOf(scope).removeItem(PREFIX + name);
    else storageOf(scope).setItem(PREFIX + name, value);
    return true;
  } catch {
    return false;
  }
}

export function storedNames(): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** Calls a listener whenever another tab may have changed the storage. */
export function watchOtherTabs(listener: () => void, signal?: AbortSignal): void {
  addEventListener("storage", listener, { signal });
  // A page that was frozen or in the browser's history has missed its events.
  addEventListener("pageshow", listener, { signal });
  document.addEventListener("visibilitychange", listener, { signal });
}
