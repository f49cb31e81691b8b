import { sleep, until } from "./arcade.js";

/** The pad's button for A, B, each item and C. */
const ACTIONS = [0, 1, 2, 3, 1, 7, 3];

/** A made-up pad in the standard layout. */
export function gamepadOf({ page }) {
  const push = (x, y, down) =>
    page.evaluate(
      (axes, down) => {
        const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: down.includes(index) }));
        navigator.getGamepads = () => [null, { axes, buttons }];
      },
      [x, y],
      down,
    );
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
