import { load } from "gridrules";

/** The tests' own engine, which no page ever sees. */
export const engine = await load();
