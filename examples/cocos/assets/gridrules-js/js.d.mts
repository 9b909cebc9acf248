// The types of the copy of js.mjs that goes beside this file.
export * from "gridrules/js";
