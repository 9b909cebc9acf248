// Serves the built site on loopback, from a folder, as a static host might.

import { preview } from "vite";
import type { TestProject } from "vitest/node";

declare module "vitest" {
  export interface ProvidedContext {
    site: string;
  }
}

export default async function serve(project: TestProject) {
  const server = await preview({ base: "/some/folder/", preview: { port: 0 }, logLevel: "warn" });
  project.provide("site", server.resolvedUrls?.local[0] ?? "");
  return () => server.close();
}
