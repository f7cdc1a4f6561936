// Plays level.tmj: take the keys, open their locks and reach the finish. See docs/games.md.
/* global Phaser */

const STEP = 110; // Milliseconds between steps, while a key is held down.
const MOVES = { LEFT: [-1, 0], RIGHT: [1, 0], UP: [0, -1], DOWN: [0, 1] };
const TINTS = { room: 0xf3e9d2, doorway: 0xd9bf8c, stair: 0x9aa3b5 };
const KEY_COLORS = [0xe0a526, 0x35b36b, 0xe86fb0, 0x4fc3e8, 0xf07f3c, 0xa98cf0, 0xb7cc3d, 0xc49a7a];

function say(news) {
  document.getElementById("news").textContent = news;
}

/** An object or a layer from Tiled, with its custom properties as fields. */
function withProperties(item) {
  const properties = Array.isArray(item.properties) ? item.properties : [];
  return { ...item, ...Object.fromEntries(properties.map(({ name, value }) => [name, value])) };
}

class Level extends Phaser.Scene {
  keys = new Set();
  coins = 0;
  won = false;

  preload() {
    // The map names its tileset's picture, so that is loaded second.
    this.load.tilemapTiledJSON("level", "level.tmj");
    this.load.once("filecomplete-tilemapJSON-level", () => {
      this.load.image("tiles", this.cache.tilemap.get("level").data.tilesets[0].image);
    });
  }

  create() {
    if (!this.cache.tilemap.has("level")) return say("Make level.tmj first, as docs/games.md shows.");
    const map = (this.map = this.make.tilemap({ key: "level" }));
    const tileset = map.addTilesetImage("mizmaze", "tiles");
    map.createLayer("floor", tileset);

    // Each floor has a layer of walls and one of objects, such as "walls 1" and "objects 1".
    this.floors = map.objects.map(({ name, objects }) => {
      const things = objects.map(withProperties).filter(({ type }) => type !== "solution");
      const views = things.map((thing) => (thing.view = this.draw(thing)));
      const walls = map.createLayer(name.replace("objects", "walls"), tileset);
      return { things, walls, view: this.add.container(0, 0, views) };
    });

    const floor = this.floors.findIndex(({ things }) => things.some(({ type }) => type === "start"));
    const start = this.floors[floor].things.find(({ type }) => type === "start");
    const half = map.tileWidth / 2;
    this.player = this.add.circle(start.x + half, start.y + half, 0.8 * half, 0x2f6fed);
    this.cameras.main.setBounds(0, 0, map.widthInPixels, map.heightInPixels).startFollow(this.player);
    this.enter(floor);

    for (const [name, move] of Object.entries(MOVES)) {
      const key = this.input.keyboard.addKey(name);
      key.on("down", () => {
        this.step(...move);
        this.repeat?.remove();
        this.repeat = this.time.addEvent({
          delay: STEP,
          startAt: -STEP,
          loop: true,
          callback: () => key.isDown && this.step(...move),
        });
      });
    }
    this.input.keyboard.addKey("SPACE").on("down", () => this.climb());
    say("Find the star with the arrow keys. Space takes a stair.");
  }

  /** Plain shapes, in place of your own sprites. A key and its lock share a color and a number. */
  draw({ type, name, key, x, y, width, height }) {
    const view = this.add.container(x + width / 2, y + height / 2);
    const size = this.map.tileWidth;
    if (type in TINTS) view.add(this.add.rectangle(0, 0, width, height, TINTS[type]));
    if (type === "lock") view.add(this.add.rectangle(0, 0, width, height, KEY_COLORS[key - 1]));
    if (type === "key") view.add(this.add.circle(0, 0, 0.4 * size, KEY_COLORS[key - 1]));
    if (type === "spawn") view.add(this.add.circle(0, 0, 0.15 * size, 0xd4a000));
    if (type === "finish") view.add(this.add.star(0, 0, 5, 0.22 * size, 0.48 * size, 0xe02d2d));
    const label = type === "stair" ? name : key;
    const style = { font: `bold ${Math.round(0.6 * size)}px sans-serif`, color: "black" };
    if (label) view.add(this.add.text(0, 0, label, style).setOrigin(0.5));
    return view;
  }

  enter(number) {
    this.floor = this.floors[number];
    for (const floor of this.floors) {
      floor.walls.setVisible(floor === this.floor);
      floor.view.setVisible(floor === this.floor);
    }
  }

  /** The object of that type at a point on this floor, unless it is gone. */
  find(type, { x, y }) {
    const holds = (thing) => Phaser.Geom.Rectangle.Contains(thing, x, y);
    return this.floor.things.find((thing) => thing.type === type && thing.view.visible && holds(thing));
  }

  step(across, down) {
    const { player, map } = this;
    const to = { x: player.x + across * map.tileWidth, y: player.y + down * map.tileHeight };
    if (this.won || this.floor.walls.getTileAtWorldXY(to.x, to.y)?.properties.solid) return;
    const lock = this.find("lock", to);
    if (lock && !this.keys.has(lock.key)) return say(`Locked. Find key ${lock.key}.`);
    player.setPosition(to.x, to.y);

    const [key, coin] = [this.find("key", to), this.find("spawn", to)];
    for (const thing of [lock, key, coin]) thing?.view.setVisible(false);
    if (coin) this.coins += 1;
    if (key) this.keys.add(key.key);
    if (key) say(`You have key ${key.key}.`);
    this.won = Boolean(this.find("finish", to));
    if (this.won) say(`You are out! Keys: ${this.keys.size}. Coins: ${this.coins}.`);
  }

  climb() {
    const stair = this.find("stair", this.player);
    if (stair && !this.won) this.enter(stair.to_floor);
  }
}

new Phaser.Game({ type: Phaser.CANVAS, width: 960, height: 640, scene: Level, audio: { noAudio: true } });
