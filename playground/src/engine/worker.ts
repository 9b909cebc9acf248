// A second engine, for work that would freeze the page.

import { load } from "gridrules";
import type { Answer, Question } from "./background";

const loading = load().catch(() => undefined);

async function answer({ id, method, params }: Question): Promise<Answer> {
  const engine = await loading;
  if (!engine) return { id, hasNoEngine: true };
  try {
    return { id, result: engine.call(method, params) };
  } catch (error) {
    return { id, error: error instanceof Error ? error.message : String(error) };
  }
}

addEventListener("message", async ({ data }: MessageEvent<Question>) => postMessage(await answer(data)));
