/** This pixel ratio gives the game a real phone's zoom with the fewest pixels to paint. */
export const UPRIGHT = { width: 390, height: 844, deviceScaleFactor: 1.25, isMobile: true, hasTouch: true };
export const SIDEWAYS = { ...UPRIGHT, width: 844, height: 390, isLandscape: true };

const [UP, DOWN, LEFT, RIGHT] = [1, 2, 4, 8];
/** Past the stick's dead zone even on a diagonal, and short of dragging the stick along. */
const PUSH = 24;

/** Runs in the page. The browser holds a finger's move back until its next frame. */
async function stickTilted(tilt) {
  const { style } = document.getElementById("stick");
  const shown = () => ["--x", "--y"].map((axis) => Math.sign(Math.trunc(parseFloat(style.getPropertyValue(axis)) / 2)));
  while (String(shown()) !== String(tilt)) await new Promise((heard) => addEventListener("pointermove", heard, { once: true }));
}

/** `hold` works the on-screen stick and buttons until just `buttons` are down. `lift` lets go of the stick. */
export async function thumbsOf({ page }) {
  const middleOf = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const [x, y] = await page.$eval("#stick", middleOf);
  const pads = [];
  for (const pad of await page.$$(".pad")) {
    pads.push({ button: await pad.evaluate((it) => Number(it.dataset.button)), at: await pad.evaluate(middleOf) });
  }
  let thumb;
  let tilt = [0, 0];
  const hold = async (buttons) => {
    const axis = (less, more) => Math.sign(buttons & more) - Math.sign(buttons & less);
    const wanted = [axis(LEFT, RIGHT), axis(UP, DOWN)];
    if (String(wanted) !== String(tilt)) {
      tilt = wanted;
      const reach = PUSH / (Math.hypot(...tilt) || 1);
      thumb ??= await page.touchscreen.touchStart(x, y);
      await thumb.move(x + reach * tilt[0], y + reach * tilt[1]);
      await page.evaluate(stickTilted, tilt);
    }
    for (const pad of pads) {
      if (buttons & pad.button) pad.finger ??= await page.touchscreen.touchStart(...pad.at);
      else pad.finger = await pad.finger?.end();
    }
  };
  return { hold, lift: () => thumb.end() };
}
