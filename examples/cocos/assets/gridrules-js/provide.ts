import { plainBuild } from "../scripts/loadEngine";
import { load } from "./js.mjs";

plainBuild.load = load;
