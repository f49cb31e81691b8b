// Runs a researcher's director in the same way in the browser and in the command.

/** Gives a function that takes the last round's report, if there is one, and returns the next decision. Both are JSON. */
export function start(module, contextJson) {
  const context = JSON.parse(contextJson);
  let state = context.seed;
  // A Weyl sequence through MurmurHash3's finaliser.
  function random() {
    let bits = (state = (state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }

  // So that the same seed gives the same decisions, after a reload too.
  function seeded(call) {
    const usual = Math.random;
    Math.random = random;
    try {
      const value = call();
      if (typeof value?.then === "function") throw new Error("it returned a promise; take `async` off its functions");
      return value;
    } finally {
      Math.random = usual;
    }
  }

  const make = module.default;
  if (typeof make !== "function") throw new Error("it exports no function; begin it with `export default function`");
  const isClass = String(make).startsWith("class");
  const director = seeded(() => (isClass ? new make(context) : make(context)));
  if (typeof director?.decide !== "function" || typeof director.observe !== "function") {
    throw new Error("its function must return an object with the functions `decide` and `observe`");
  }
  return (reportJson) => {
    if (reportJson) seeded(() => director.observe(JSON.parse(reportJson)));
    const shown = (_, value) => (typeof value === "number" && !Number.isFinite(value) ? String(value) : value);
    return JSON.stringify(seeded(() => director.decide()), shown) ?? "undefined";
  };
}
