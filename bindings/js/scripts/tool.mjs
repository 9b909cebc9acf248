import { execFileSync } from "node:child_process";

/** Runs a script of an installed package. */
export function tool(script, ...args) {
  execFileSync(process.execPath, [`node_modules/${script}`, ...args], { stdio: "inherit" });
}
