// The controls on the screen: the D-pad, Fire, the live keys and the whole keyboard.

import { button, find, make } from "./dom.js";
import { DOWN, FIRE, LEFT, RIGHT, UP } from "./pads.js";

const KEYBOARD = "1 2 3 4 5 6 7 8 9 0 Q W E R T Y U I O P A S D F G H J K L ENTER CAPS Z X C V B N M SYM SPACE";
/** @type {Record<string, string>} */
const SHIFTS = { CAPS: "CAPS SHIFT", SYM: "SYMBOL SHIFT" };
/** The D-pad's middle, as a part of its width, is at rest. */
const DEAD_ZONE = 0.1;
/** A direction counts within 60 degrees, so each diagonal gets half the angle of a straight. */
const LEAST_COSINE = 0.5;
/** How long a screen reader's click holds a button. */
const CLICK_MS = 100;

/** @type {Map<number | string, () => void>} What to do when each pointer, or the Enter key, lets go. */
const releases = new Map();

/** @param {number | string} holder */
function letGo(holder) {
  releases.get(holder)?.();
  releases.delete(holder);
}

addEventListener("pointerup", (event) => letGo(event.pointerId));
addEventListener("pointercancel", (event) => letGo(event.pointerId));
addEventListener("keyup", (event) => letGo(event.key));
addEventListener("blur", () => [...releases.keys()].forEach(letGo));

/**
 * Makes a button that acts for as long as it is held.
 * @param {HTMLElement} element
 * @param {(isDown: boolean) => void} change
 */
export function onHold(element, change) {
  /** @param {number | string} holder */
  const press = (holder) => {
    letGo(holder);
    element.classList.add("held");
    change(true);
    releases.set(holder, () => {
      element.classList.remove("held");
      change(false);
    });
  };
  element.onpointerdown = (event) => event.button === 0 && press(event.pointerId);
  element.oncontextmenu = (event) => event.preventDefault();
  element.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (!event.repeat) press(event.key);
  };
  element.onclick = (event) => {
    if (event.detail > 0 || /** @type {PointerEvent} */ (event).pointerType) return;
    press("click");
    setTimeout(letGo, CLICK_MS, "click");
  };
  return element;
}

export class TouchControls {
  #spectrum;
  #onKey;
  /** @type {Set<number>} */
  #held = new Set();
  /** @type {Set<number>} A tap counts even if it falls between two frames. */
  #tapped = new Set();
  /** @type {Map<string, { isHeld: boolean, isUsed: boolean, element: HTMLElement }>} The shifts that are down. */
  #shifts = new Map();
  #liveKeys = "";

  /**
   * @param {import("./spectrum.js").Spectrum} spectrum
   * @param {() => void} onKey
   */
  constructor(spectrum, onKey) {
    this.#spectrum = spectrum;
    this.#onKey = onKey;
    onHold(find("button", "fire"), (isDown) => this.#set(FIRE, isDown));
    this.#makeDPad();
    find("div", "keyboard").append(...KEYBOARD.split(" ").map((name) => this.#makeKey(name)));
  }

  /** The places of the standard buttons that have been held since the last call. */
  takeButtons() {
    const buttons = [...this.#held, ...this.#tapped];
    this.#tapped.clear();
    return buttons;
  }

  /** @param {string[]} chords */
  showLiveKeys(chords) {
    const list = find("div", "live-keys");
    if (chords.join() === this.#liveKeys || list.querySelector(".held")) return;
    this.#liveKeys = chords.join();
    /** @param {string} chord */
    const key = (chord) =>
      onHold(make("button", {}, chord), (isDown) => chord.split("+").forEach((name) => this.#setKey(name, isDown)));
    list.replaceChildren(...chords.map(key));
  }

  /** Lets go of any shift that is latched. */
  unlatch() {
    for (const [name, shift] of this.#shifts) {
      shift.isUsed = true;
      if (!shift.isHeld) this.#releaseShift(name);
    }
  }

  #makeDPad() {
    const pad = find("div", "d-pad");
    /** @type {[place: number, name: string, x: number, y: number][]} */
    const ways = [[UP, "Up", 0, -1], [LEFT, "Left", -1, 0], [RIGHT, "Right", 1, 0], [DOWN, "Down", 0, 1]];
    const arms = ways.map(([place, name]) => {
      const arm = onHold(button("", () => {}, name), (isDown) => this.#set(place, isDown));
      // A finger slides over the whole pad, which follows it.
      arm.onpointerdown = null;
      return pad.appendChild(arm);
    });
    /** @type {(x: number, y: number) => void} */
    const lean = (x, y) => {
      const length = Math.hypot(x, y);
      ways.forEach(([place, , wayX, wayY], index) => {
        const isDown = length > DEAD_ZONE && x * wayX + y * wayY > LEAST_COSINE * length;
        this.#set(place, arms[index].classList.toggle("held", isDown));
      });
    };
    /** @param {PointerEvent} event */
    const follow = ({ clientX, clientY }) => {
      const { x, y, width, height } = pad.getBoundingClientRect();
      lean((clientX - x) / width - 0.5, (clientY - y) / height - 0.5);
    };
    pad.onpointerdown = (event) => {
      pad.setPointerCapture(event.pointerId);
      releases.set(event.pointerId, () => lean(0, 0));
      follow(event);
    };
    pad.onpointermove = (event) => pad.hasPointerCapture(event.pointerId) && follow(event);
    pad.oncontextmenu = (event) => event.preventDefault();
  }

  /** @param {string} name */
  #makeKey(name) {
    const { keyword, symbol } = this.#spectrum.legends(name);
    const key = button("", () => {}, SHIFTS[name] ?? name);
    key.append(make("i", {}, symbol), make(name.length > 1 ? "span" : "b", {}, name), make("small", {}, keyword));
    return onHold(key, (isDown) => {
      if (name in SHIFTS) return this.#setShift(name, isDown, key);
      this.#setKey(name, isDown);
      if (!isDown) this.unlatch();
    });
  }

  /**
   * A shift that is tapped alone stays down for the next key.
   * @param {string} name
   * @param {boolean} isDown
   * @param {HTMLElement} element
   */
  #setShift(name, isDown, element) {
    const shift = this.#shifts.get(name);
    // A game may have a shift as one of its controls, and that must not stick.
    if (shift && !isDown) shift.isUsed ||= !this.#spectrum.condition().takesText;
    if (shift) {
      Object.assign(shift, { isHeld: isDown, isUsed: shift.isUsed || isDown });
      if (!isDown && shift.isUsed) this.#releaseShift(name);
    } else if (isDown) {
      this.#shifts.set(name, { isHeld: true, isUsed: false, element });
      element.setAttribute("aria-pressed", "true");
      this.#setKey(name, true);
      // Both shifts are a stroke of their own: extended mode.
      if (this.#shifts.size > 1) this.unlatch();
    }
  }

  /** @param {string} name */
  #releaseShift(name) {
    this.#shifts.get(name)?.element.removeAttribute("aria-pressed");
    this.#shifts.delete(name);
    this.#setKey(name, false);
  }

  /**
   * @param {string} name
   * @param {boolean} isDown
   */
  #setKey(name, isDown) {
    const event = { code: `Spectrum${name}`, key: "" };
    if (!isDown) return this.#spectrum.release(event);
    this.#onKey();
    this.#spectrum.press(event);
  }

  /**
   * @param {number} place
   * @param {boolean} isDown
   */
  #set(place, isDown) {
    if (isDown && !this.#held.has(place)) this.#tapped.add(place);
    this.#held[isDown ? "add" : "delete"](place);
  }
}
