// The coast at dusk. The middle of the waterline is at 0, 0.

const WIDE = 4000;
const SKY = [0x141a3a, 0x232453, 0x3b2d6b, 0x5f3a7c, 0x8f4a82, 0xc5627f, 0xee8a74, 0xffb877];

/** @param {Phaser.Scene} scene */
export function paintCoast(scene) {
  const luck = new Phaser.Math.RandomDataGenerator(["coast"]);
  const paint = scene.add.graphics();
  paint.fillStyle(SKY[0]).fillRect(-WIDE / 2, -2000, WIDE, 2000);
  SKY.forEach((colour, band) => {
    const height = 520 * (1 - band / SKY.length) ** 1.5;
    paint.fillStyle(colour).fillRect(-WIDE / 2, -height, WIDE, height);
  });
  for (let star = 0; star < 160; star++) {
    paint.fillStyle(0xffffff, luck.realInRange(0.2, 0.9)).fillCircle(luck.between(-900, 900), luck.between(-900, -290), luck.realInRange(0.6, 1.7));
  }
  paint.fillStyle(0xffe9b0, 0.25).fillCircle(-210, -6, 74).fillStyle(0xffe9b0).fillCircle(-210, -6, 52);
  paint.fillStyle(0x5a3a74).fillEllipse(420, 4, 460, 96).fillEllipse(-640, 4, 520, 70);
  paint.fillStyle(0x1d2a5c).fillRect(-WIDE / 2, 0, WIDE, 1200).fillStyle(0x2b3c78).fillRect(-WIDE / 2, 0, WIDE, 26);
  for (let wave = 0; wave < 70; wave++) {
    const isGlint = wave < 14;
    const x = isGlint ? -210 + luck.between(-45, 45) : luck.between(-800, 800);
    const crest = scene.add.rectangle(x, luck.between(5, isGlint ? 80 : 200), luck.between(18, 56), 3, isGlint ? 0xffcf94 : 0x5f7cc4, 0.7);
    scene.tweens.add({ targets: crest, x: x + 14, alpha: 0.15, duration: luck.between(1400, 2800), yoyo: true, repeat: -1, ease: "Sine.inOut" });
  }
  const rock = [-190, 44, -160, 4, -128, -14, -112, -30, 112, -30, 134, -8, 166, 8, 196, 44];
  scene.add.polygon(0, 0, rock, 0x231c3d).setOrigin(0);
  scene.add.polygon(0, 0, [-190, 44, -160, 4, -128, -14, -112, -30, -70, -30, -104, 2, -130, 44], 0x453363).setOrigin(0);
  scene.add.ellipse(0, 46, 430, 9, 0xcfe0ff, 0.5);
}

/**
 * Lights the lamp on top of a finished tower, and returns it.
 * @param {Phaser.Scene} scene
 * @param {number} x
 * @param {number} y
 */
export function lightLamp(scene, x, y) {
  const beam = scene.add.polygon(0, -20, [0, -7, 900, -110, 900, 110, 0, 7], 0xfff3b8, 0.3).setOrigin(0);
  scene.tweens.add({ targets: beam, scaleX: -1, duration: 1300, yoyo: true, repeat: -1, ease: "Sine.inOut" });
  const parts = [
    beam,
    scene.add.circle(0, -20, 44, 0xfff3b8, 0.25),
    scene.add.rectangle(0, -19, 30, 28, 0xffe27a),
    scene.add.rectangle(0, -3, 48, 6, 0x231c3d),
    scene.add.polygon(0, 0, [-23, -33, 0, -54, 23, -33], 0xd9455a).setOrigin(0),
  ];
  return scene.add.container(x, y, parts);
}
