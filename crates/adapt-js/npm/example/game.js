// Stop the pin in the notch. The notch narrows and the pin speeds up with each level.
import { Adaptive } from "../index.js";

const saved = localStorage.getItem("pick-the-lock");
const adaptive = saved ? Adaptive.load(saved) : new Adaptive({ levels: 30 });
let notch;
let began;

const halfWidth = () => 0.12 * 0.93 ** adaptive.level;
const turns = () => ((performance.now() - began) / 1000) * (0.35 + 0.02 * adaptive.level);

function begin(news) {
  [notch, began] = [0.3 + 0.5 * Math.random(), performance.now()];
  document.querySelector("#notch").style.strokeDasharray = `0 ${notch - halfWidth()} ${2 * halfWidth()} 1`;
  document.querySelector("p").textContent = `${news} Level ${adaptive.level + 1}. ${adaptive.decision.reason}`;
}

document.querySelector("button").addEventListener("click", () => {
  const margin = Math.max(-1, 1 - Math.abs((turns() % 1) - notch) / halfWidth());
  adaptive.report({ won: margin > 0, margin });
  localStorage.setItem("pick-the-lock", adaptive.save());
  begin(margin > 0 ? "Click!" : "Missed.");
});

function draw() {
  document.querySelector("#pin").style.rotate = `${turns()}turn`;
  requestAnimationFrame(draw);
}

begin("Stop the pin in the gold.");
draw();
