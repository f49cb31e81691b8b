// A clock that moves only when told to, so that real key presses land on known ticks.

/** Runs in the page, before the site's scripts. */
export function stopClock() {
  let now = 0;
  let waiting = [];
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.cancelAnimationFrame = () => {};
  window.runFrames = (intervals) => {
    for (const interval of intervals) {
      now += interval;
      const due = waiting;
      waiting = [];
      due.forEach((callback) => callback(now));
    }
  };
}

/** Runs in a page that is already playing. From then on, frames of 100 ms follow each other at once. */
export function hurryClock() {
  let now = performance.now();
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => setTimeout(() => callback((now += 100)));
}

/** Runs in the page. Games then play on with no picture. */
export function skipDrawing() {
  for (const name of ["bufferSubData", "clear", "drawElements", "drawElementsInstanced"]) {
    // miniquad assigns the last one itself.
    Object.defineProperty(WebGLRenderingContext.prototype, name, { get: () => () => {}, set() {} });
  }
}

export function runFrames(visitor, intervals) {
  return visitor.page.evaluate((intervals) => window.runFrames(intervals), intervals);
}

/** Lets the game draw, and start counting time, without a tick passing. */
export function settle(visitor) {
  return runFrames(visitor, [0, 0]);
}

export function runTicks(visitor, ticks) {
  const whole = Array(Math.floor(ticks / 6)).fill(6);
  return runFrames(visitor, [...whole, ticks % 6].map((count) => (count * 1000) / 60));
}

/** A log's `inputs`, as pairs of buttons and ticks. */
export function runs(inputs) {
  return inputs.split(" ").map((run) => run.split(":").map(Number));
}

const KEYS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", " ", "KeyM", "Digit1", "Digit2", "Digit3", "Digit4", "KeyV"];

/** Returns a function that presses and lets go of real keys until just `buttons` are down. */
export function keyboardOf({ page }) {
  let held = 0;
  return async (buttons) => {
    for (const [bit, key] of KEYS.entries()) {
      if ((held ^ buttons) & (1 << bit)) await page.keyboard[buttons & (1 << bit) ? "down" : "up"](key);
    }
    held = buttons;
  };
}

export async function perform(visitor, hold, script) {
  for (const [buttons, ticks] of script) {
    await hold(buttons);
    await runTicks(visitor, ticks);
  }
  await hold(0);
}

/** Carries on from a pause, and lets the countdown run out. */
export async function resume(visitor) {
  await visitor.page.keyboard.press("Escape");
  await settle(visitor);
  await runTicks(visitor, 90);
}
