import { assetManager } from "cc";
import { NATIVE, PREVIEW } from "cc/env";
import { type Engine, load } from "gridrules/core";

/** The bundle `gridrules-js` fills this in. It is a bundle so that web and WeChat builds can leave it out. */
export const plainBuild: { load?: () => Promise<Engine> } = {};

export async function loadEngine(): Promise<Engine> {
  // From `build-templates`: on the web this is a URL beside the page, and in WeChat a path in the package.
  if (!NATIVE && !PREVIEW) return load({ wasm: "gridrules.wasm" });
  // Native iOS has no WebAssembly, and a preview has no build templates.
  await new Promise((resolve, reject) =>
    assetManager.loadBundle("gridrules-js", (error, bundle) => (error ? reject(error) : resolve(bundle))),
  );
  if (!plainBuild.load) throw new Error("the bundle gridrules-js must hold provide.ts, js.mjs and core.mjs");
  return plainBuild.load();
}
