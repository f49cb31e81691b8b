// A new page ignores presses that follow closely on those of the last, so a test waits as a person would.

/** Runs in the page, before the site's scripts. It uses the events' clock, which no test stops. */
export function watchPresses() {
  const seen = (window.pressesSeen = { presses: [], shownAt: 0 });
  const note = ({ clientX: x, clientY: y, timeStamp: at }) => {
    seen.presses = seen.presses.filter((press) => at - press.at < 10_000);
    seen.presses.push({ x, y, at, isPlay: document.body?.dataset.screen === "playing" });
  };
  for (const type of ["pointerdown", "pointerup", "keydown", "keyup"]) addEventListener(type, note, true);
  const noteTurn = (changes) => {
    if (changes.some(({ target }) => target.id === "page")) seen.shownAt = new Event("now").timeStamp;
  };
  new MutationObserver(noteTurn).observe(document, { subtree: true, childList: true });
}

/** Runs in the page. The times are a little over those of web/shared/src/input/leftovers.rs. */
export function msUntilSettled(element) {
  const { presses, shownAt } = window.pressesSeen;
  const box = element?.getBoundingClientRect();
  const isNear = ({ x, y }) => Math.max(Math.abs(box.x + box.width / 2 - x), Math.abs(box.y + box.height / 2 - y)) < 50;
  const matters = (press) => press.at < shownAt + 500 && (!box || (press.x !== undefined && (press.isPlay || isNear(press))));
  const ends = presses.filter(matters).map(({ at, isPlay }) => Math.max(at + (isPlay ? 1230 : 630), shownAt + 530));
  // A press that was ignored makes its run longer.
  const last = presses.at(-1);
  if (last && !box) ends.push(last.at + (presses.some(({ isPlay }) => isPlay) ? 1230 : 630));
  return Math.max(0, Math.max(...ends) - new Event("now").timeStamp);
}
