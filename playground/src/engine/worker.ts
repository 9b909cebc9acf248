// A second engine, for work that would freeze the page.

import { load } from "gridrules";
import type { Answer, Question } from "./background";

const engine = load();

async function answer({ id, method, params }: Question): Promise<Answer> {
  try {
    return { id, result: (await engine).call(method, params) };
  } catch (error) {
    return { id, error: error instanceof Error ? error.message : String(error) };
  }
}

addEventListener("message", async ({ data }: MessageEvent<Question>) => postMessage(await answer(data)));
