// Orders a module's functions so that gzip packs it better: gzip finds a repeat only within 32 KB, and a near one costs less.

/** The length of the runs of bytes by which functions are compared. */
const RUN = 6;
/** At this distance in bytes a repeat is worth half. */
const HALF_WORTH = 8000;
const CODE_SECTION = 10;
const HEADER = 8;

/** The bytes of each function in a WebAssembly file. */
function bodiesOf(bytes) {
  let at = HEADER;
  const number = () => {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      value |= (bytes[at] & 127) << shift;
      if (bytes[at++] < 128) return value;
    }
  };
  const sized = () => {
    const size = number();
    at += size;
    return bytes.subarray(at - size, at);
  };
  while (bytes[at++] !== CODE_SECTION) sized();
  number();
  return Array.from({ length: number() }, sized);
}

/** For each function, the runs that it shares with others. */
function sharedRuns(bodies) {
  const runs = new Map();
  const runsOf = (body) => {
    const own = new Set();
    for (let at = 0; at + RUN <= body.length; at++) {
      const text = body.toString("latin1", at, at + RUN);
      if (!runs.has(text)) runs.set(text, { users: 0, lastSeen: -1e9 });
      own.add(runs.get(text));
    }
    for (const run of own) run.users++;
    return [...own];
  };
  return bodies.map(runsOf).map((own) => own.filter((run) => run.users > 1));
}

/** Each next function is the one that has most in common with those just before it, rare runs above all. */
function bestOrder(bodies) {
  const runs = sharedRuns(bodies);
  const waiting = new Set(bodies.keys());
  const order = [];
  let position = 0;
  const likeness = (own) => {
    let sum = 0;
    for (const run of own) sum += 1 / (1 + (position - run.lastSeen) / HALF_WORTH) / run.users;
    return sum / (own.length + 10) ** 0.75;
  };
  while (waiting.size > 0) {
    const scored = [...waiting].map((index) => ({ index, score: likeness(runs[index]) }));
    const { index } = scored.reduce((best, next) => (next.score > best.score ? next : best));
    waiting.delete(index);
    order.push(index);
    position += bodies[index].length;
    for (const run of runs[index]) run.lastSeen = position;
  }
  return order;
}

export function orderForGzip(binaryen, module) {
  const info = (_, index) => binaryen.getFunctionInfo(module.getFunctionByIndex(index));
  const defined = Array.from({ length: module.getNumFunctions() }, info).filter(({ body }) => body);
  for (const index of bestOrder(bodiesOf(Buffer.from(module.emitBinary())))) {
    const { name, params, results, vars, body } = defined[index];
    module.removeFunction(name);
    module.addFunction(name, params, results, vars, body);
  }
}
