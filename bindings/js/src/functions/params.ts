// The types of the functions' parameters. Each checks a value and writes it.

import { GridrulesError } from "../error.js";
import { HALF } from "./abi.js";
import { isList, type Request, shown } from "./request.js";

export type Param = (request: Request, name: string, value: unknown) => void;

function refusal(name: string, value: unknown, advice: string): GridrulesError {
  return new GridrulesError(`${name} is ${shown(value)}; ${advice}`, "invalid_params");
}

export function whole(least: number, most: number): Param {
  return (request, name, value) => {
    if (typeof value !== "number" || !Number.isInteger(value) || value < least || value > most) {
      throw refusal(name, value, `give a whole number from ${least} to ${most}`);
    }
    request.number(value);
  };
}

export function oneOf(...choices: unknown[]): Param {
  return (request, name, value) => {
    if (!choices.includes(value)) throw refusal(name, value, `use one of: ${choices.join(", ")}`);
    request.number(choices.indexOf(value));
  };
}

/** As in the engine, `null` counts as left out. */
export function optional(param: Param): Param {
  return (request, name, value) => (value == null ? request.nothing() : param(request, name, value));
}

/** An object with no other keys than these, each of which may be left out. They are written in this order. */
export function record(fields: Record<string, Param>): Param {
  const keys = Object.keys(fields);
  const entries = Object.entries(fields).map(([key, param]) => ({ key, param }));
  return (request, name, value) => {
    if (value != null) {
      if (typeof value !== "object" || isList(value)) throw refusal(name, value, "give an object");
      for (const [key, given] of Object.entries(value)) {
        if (given === undefined || keys.includes(key)) continue;
        throw new GridrulesError(`unknown key ${shown(key)}; use one of: ${keys.join(", ")}`, "invalid_params");
      }
    }
    for (const { key, param } of entries) param(request, key, (value as Record<string, unknown> | undefined)?.[key]);
  };
}

const coordinate = whole(-(2 ** 31), 2 ** 31 - 1);

export const cell: Param = (request, name, value) => {
  const written = typeof value === "string" ? /^ *(-?\d+) *, *(-?\d+) *$/.exec(value) : null;
  const pair = written ? written.slice(1).map(Number) : value;
  if (!isList(pair) || pair.length !== 2) throw refusal(name, value, 'give a cell as [row, col] or as "row,col"');
  coordinate(request, `the row of ${name}`, pair[0]);
  coordinate(request, `the column of ${name}`, pair[1]);
};

/** It is 0 if left out. It may pass 2^53, so its digits are added up in halves. */
export const seed: Param = (request, name, value) => {
  const advice = "a seed is a whole number from 0 to 2^64 - 1; write one beyond 2^53 as a decimal string";
  const digits = Number.isSafeInteger(value) ? String(value) : (value ?? "0");
  if (typeof digits !== "string" || !/^\d+$/.test(digits)) throw refusal(name, value, advice);
  let low = 0;
  let high = 0;
  for (const digit of digits) {
    const sum = low * 10 + Number(digit);
    low = sum % HALF;
    high = high * 10 + Math.floor(sum / HALF);
  }
  if (high >= HALF) throw refusal(name, value, advice);
  request.halves(low, high);
};
