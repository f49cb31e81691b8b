// Lighthouse: drop each stone on the one below. With difficulty, the stones get quicker and narrower.
import { lightLamp, paintCoast } from "./scenery.js";
// A study adds this file. To play without one, run `tightrope study client > game/tightrope.js`.
import { connect } from "./tightrope.js";

const STONES = 10;
const HEIGHT = 32;
const FOOT = -30;
const SWING = 210;
/** A stone that is no further out than this loses nothing. */
const TRUE_ENOUGH = 5;
const COLOURS = [0xf7f0e1, 0xd9455a];
const LETTERS = { fontFamily: "system-ui, sans-serif", fontSize: 22, fontStyle: "bold", color: "#fff3d6", resolution: 3 };

class Lighthouse extends Phaser.Scene {
  create() {
    paintCoast(this);
    this.words = this.add.text(0, 92, "", LETTERS).setOrigin(0.5);
    this.built = this.add.group();
    const fit = () => this.cameras.main.setZoom(Math.min(this.scale.height / 600, this.scale.width / 560)).centerOn(0, -170);
    this.scale.on("resize", fit);
    fit();
    this.input.on("pointerdown", () => this.drop());
    this.input.keyboard.on("keydown-SPACE", (event) => event.repeat || this.drop());
    connect((round) => new Promise((finish) => this.begin(round, finish)));
  }

  /**
   * @param {import("./tightrope.js").Round} round
   * @param {(result: import("./tightrope.js").Result) => void} finish
   */
  begin({ difficulty, seed }, finish) {
    this.built.clear(true, true);
    const width = 170 - 100 * difficulty;
    this.round = { finish, width, speed: 0.15 + 0.4 * difficulty, luck: new Phaser.Math.RandomDataGenerator([seed]), began: this.time.now, drops: [] };
    this.top = { x: 0, width };
    this.built.add(this.add.rectangle(0, FOOT - 5, width, 10, 0x8d86a8));
    this.words.setText("Press Space or tap to drop");
    this.bringStone();
  }

  bringStone() {
    const count = this.round.drops.length;
    this.side = this.round.luck.sign();
    this.stone = this.add.rectangle(-this.side * SWING, FOOT - 10 - (count + 0.5) * HEIGHT, this.top.width, HEIGHT - 1, COLOURS[count % 2]);
    this.built.add(this.stone);
  }

  update(_, elapsed) {
    if (!this.stone) return;
    this.stone.x += this.side * this.round.speed * elapsed;
    if (Math.abs(this.stone.x) > SWING) this.side = -Math.sign(this.stone.x);
  }

  drop() {
    const { stone, top, round } = this;
    if (!stone) return;
    const miss = stone.x - top.x;
    const overhang = Math.abs(miss) <= TRUE_ENOUGH ? 0 : Math.min(Math.abs(miss), top.width);
    round.drops.push({ event: overhang ? "drop" : "true-drop", tick: Math.round((this.time.now - round.began) * 0.06), x: Math.round(miss), y: round.drops.length });
    this.top = { x: top.x + (Math.sign(miss) * overhang) / 2, width: top.width - overhang };
    this.tumble(overhang ? stone.x + (Math.sign(miss) * this.top.width) / 2 : top.x, stone, overhang);
    stone.setSize(this.top.width, stone.height).setOrigin(0.5).setX(this.top.x);
    if (this.top.width === 0) return this.end(false);
    if (round.drops.length === STONES) return this.end(true);
    this.words.setText(overhang ? `${round.drops.length} of ${STONES}` : "Dead true!");
    this.bringStone();
  }

  /** Drops what hangs over into the sea. With nothing over, the stone flashes. */
  tumble(x, stone, overhang) {
    const piece = this.add.rectangle(x, stone.y, overhang || stone.width, stone.height, overhang ? stone.fillColor : 0xffe27a);
    const way = overhang ? { y: 60, angle: Math.sign(x - this.top.x) * 120, ease: "Quad.in" } : { scale: 1.5 };
    this.tweens.add({ targets: piece, alpha: 0, duration: overhang ? 900 : 350, ...way, onComplete: () => piece.destroy() });
  }

  end(won) {
    const { finish, width, drops } = this.round;
    if (won) this.built.add(lightLamp(this, this.top.x, this.stone.y - HEIGHT / 2));
    this.words.setText(won ? "The light is lit!" : "Lost to the sea");
    this.stone = null;
    const trueDrops = drops.filter((it) => it.event === "true-drop").length;
    const result = {
      won,
      margin: won ? this.top.width / width : (drops.length - 1) / STONES - 1,
      score: 10 * (drops.length - !won) + 15 * trueDrops,
      measures: { true_drops: trueDrops, mean_miss: drops.reduce((sum, it) => sum + Math.abs(it.x), 0) / drops.length },
      events: drops,
    };
    this.time.delayedCall(won ? 1800 : 1100, () => finish(result));
  }
}

new Phaser.Game({ type: Phaser.CANVAS, scale: { mode: Phaser.Scale.RESIZE }, audio: { noAudio: true }, banner: false, scene: Lighthouse });
