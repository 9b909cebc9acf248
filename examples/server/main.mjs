// Serves the referee on loopback. Put your own sign-in in front of it, and keep the tickets in your database.

import { load } from "gridrules";
import { createReferee } from "./referee.mjs";

const port = Number(process.env.PORT ?? 8080);
createReferee(await load()).listen(port, "127.0.0.1", () => console.log(`POST http://127.0.0.1:${port}/tickets`));
