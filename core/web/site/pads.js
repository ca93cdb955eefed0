// Gamepads: which player each is, and the standard buttons of one that the browser does not know.

/** Places among a standard gamepad's buttons. */
export const [FIRE, BACK, SELECT, START, UP, DOWN, LEFT, RIGHT] = [0, 1, 8, 9, 12, 13, 14, 15];
const BUTTONS = 16;
/** Windows and macOS give a hat as this axis: eight steps from -1 to 1, clockwise from up, and more at rest. */
const HAT_AXIS = 9;
const HAT = [[UP], [UP, RIGHT], [RIGHT], [DOWN, RIGHT], [DOWN], [DOWN, LEFT], [LEFT], [UP, LEFT]];

/** @typedef {{ held: Set<number>, axes: number[] }} Reading */

class Device {
  /** The axes that have been seen in the middle, and those that have been seen part of the way. */
  #centred = new Set();
  #analogue = new Set();
  #hasHatAxis = false;

  /**
   * @param {Gamepad} pad
   * @returns {Reading}
   */
  read({ mapping, buttons, axes }) {
    const pressed = buttons.flatMap((button, place) => (button.pressed ? [place] : []));
    if (mapping !== "") return { held: new Set(pressed), axes: axes.slice(0, 4) };
    // As in the window: Select and Start are the ninth and tenth, or the last two, and the rest fire.
    const start = buttons.length > 2 ? Math.min(START, buttons.length - 1) : NaN;
    const standard = pressed.map((place) => (place === start ? START : place === start - 1 ? SELECT : FIRE));
    return { held: new Set([...standard, ...this.#hat(axes)]), axes: axes.slice(0, 2) };
  }

  /** @param {readonly number[]} axes */
  #hat(axes) {
    this.#hasHatAxis ||= axes[HAT_AXIS] > 1.1;
    if (this.#hasHatAxis) return HAT[Math.round(3.5 * (axes[HAT_AXIS] + 1))] ?? [];
    if (axes.length < 4) return [];
    // Linux gives it as the last two axes. A trigger, which rests at one end, may be there instead.
    return [[LEFT, RIGHT], [UP, DOWN]].flatMap(([low, high], index) => {
      const axis = axes.length - 2 + index;
      const travel = Math.abs(axes[axis]);
      if (travel < 0.99) (travel < 0.05 ? this.#centred : this.#analogue).add(axis);
      const isHeld = travel >= 0.99 && this.#centred.has(axis) && !this.#analogue.has(axis);
      return isHeld ? [axes[axis] < 0 ? low : high] : [];
    });
  }
}

export class Pads {
  /** @type {Map<string, Device>} */
  #devices = new Map();
  /** @type {(string | undefined)[]} The first pad to be used is player 1. */
  #players = [undefined, undefined];

  /** @returns {Reading[]} What each player holds. */
  read() {
    /** @type {Map<string | undefined, Reading>} */
    const readings = new Map();
    gamepads().forEach((pad, index) => {
      if (!pad) return;
      const name = `${index} ${pad.id}`;
      const device = this.#devices.get(name) ?? new Device();
      this.#devices.set(name, device);
      readings.set(name, device.read(pad));
    });
    this.#players = this.#players.map((name) => (readings.has(name) ? name : undefined));
    for (const [name, reading] of readings) {
      const [place, vacancy] = [this.#players.indexOf(name), this.#players.indexOf(undefined)];
      if (!isInUse(reading) || vacancy < 0 || (place >= 0 && place < vacancy)) continue;
      if (place >= 0) this.#players[place] = undefined;
      this.#players[vacancy] = name;
    }
    return this.#players.map((name) => readings.get(name) ?? { held: new Set(), axes: [] });
  }
}

/** A page in a frame may be forbidden them, and one that is not secure has none. */
function gamepads() {
  try {
    return [...navigator.getGamepads()];
  } catch {
    return [];
  }
}

/** @param {Reading} reading */
export function isInUse({ held, axes }) {
  return held.size > 0 || axes.some((travel) => Math.abs(travel) > 0.5);
}

/** @param {Reading} reading */
export function asStandardPad({ held, axes }) {
  return { buttons: Array.from({ length: BUTTONS }, (_, place) => ({ pressed: held.has(place) })), axes };
}
