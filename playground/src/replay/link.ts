// A save as the text of a link: JSON without the snapshot, deflated, in URL-safe base64.

import type { Save } from "gridrules";

/** A few characters can inflate to gigabytes, so reading stops here. */
const MOST_BYTES = 1 << 20;

export class BadLink extends Error {
  constructor(readonly fault: "damaged" | "tooLong" | "tooSlow") {
    super(fault);
  }
}

export async function pack({ snapshot, ...save }: Save): Promise<string> {
  const json = new Blob([JSON.stringify(save)]);
  if (json.size > MOST_BYTES) throw new BadLink("tooLong");
  const bytes = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const binary = Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function limited(): TransformStream<Uint8Array, Uint8Array> {
  let size = 0;
  return new TransformStream({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_BYTES) output.error(new BadLink("tooLong"));
      else output.enqueue(chunk);
    },
  });
}

/** Whatever the link holds. Only the engine can say whether that is a save. */
export async function unpack(text: string): Promise<unknown> {
  try {
    const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) =>
      letter.charCodeAt(0),
    );
    const reader = new Blob([bytes])
      .stream()
      .pipeThrough(new DecompressionStream("deflate"))
      .pipeThrough(limited())
      .getReader();
    const chunks: BlobPart[] = [];
    for (let read = await reader.read(); !read.done; read = await reader.read()) chunks.push(read.value as BlobPart);
    return JSON.parse(await new Blob(chunks).text());
  } catch (error) {
    throw error instanceof BadLink ? error : new BadLink("damaged");
  }
}
