import { sleep, until } from "./arcade.js";

/** The pad's button for A, B, each item and C. */
const ACTIONS = [0, 1, 2, 3, 1, 7, 3];

/** Puts a device in the browser's list, with the stick at `axes` and the buttons `down`. */
export function setGamepad({ page }, axes, down = [], mapping = "standard") {
  const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: down.includes(index) }));
  return page.evaluate((pad) => void (navigator.getGamepads = () => [null, pad]), { mapping, axes, buttons });
}

/** Waits until the page has read the device as it now is. */
export function gamepadRead({ page }) {
  return page.evaluate(async () => {
    const list = navigator.getGamepads;
    await new Promise((resolve) => (navigator.getGamepads = () => (resolve(), list())));
    navigator.getGamepads = list;
  });
}

/** A made-up pad in the standard layout, which the page has seen at rest. */
export async function gamepadOf(visitor) {
  const push = (x, y, down) => setGamepad(visitor, [x, y], down);
  await push(0, 0, []);
  await gamepadRead(visitor);
  return {
    /** Holds one button until `check` passes. */
    async tap(button, check) {
      await push(0, 0, [button]);
      await until(`button ${button}`, check);
      await push(0, 0, []);
      await sleep(150);
    },
    /** Holds the game's `buttons`. */
    hold(buttons) {
      const bit = (value) => Number(Boolean(buttons & value));
      const down = ACTIONS.filter((_, index) => bit(16 << index));
      return push(bit(8) - bit(4), bit(2) - bit(1), down);
    },
  };
}
