// The WebAssembly module as an object. The other side of these calls is src/lib.rs.

/**
 * What the machine hands over. A picture or a sound is good only until the call returns.
 * @typedef {object} Outputs
 * @property {(title: string) => void} offer Gets the title of each of our games, in order.
 * @property {(text: string) => void} tell Gets what has been started, or why it cannot be.
 * @property {(picture: ImageData) => void} show
 * @property {(stereo: Int16Array) => void} play Gets samples, left then right.
 * @property {(tap: Uint8Array) => void} [keep] Gets the blocks that the program saves, as part of a TAP file.
 */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => number} switch_on
 * @property {(self: number, length: number) => number} inbox
 * @property {(self: number, nameLength: number) => number} open_file
 * @property {(self: number, index: number) => void} open_game
 * @property {(self: number) => number} advance_load
 * @property {(self: number) => void} show_load
 * @property {(self: number) => number} cheat
 * @property {(self: number, place: number) => number} press
 * @property {(self: number, place: number) => void} release
 * @property {(self: number, player: number, buttons: number, x: number, y: number) => void} hold
 * @property {(self: number, rateHz: number) => number} run_frame
 */

const utf8 = new TextEncoder();

export class Spectrum {
  #wasm;
  #self;
  /** @type {string[]} The codes of the keys that have been pressed. An index is a key's place. */
  #codes = [];

  /** @param {Outputs} outputs */
  static async switchOn(outputs) {
    const memory = () => wasm.memory.buffer;
    /** @type {(at: number, length: number) => string} */
    const text = (at, length) => new TextDecoder().decode(new Uint8Array(memory(), at, length));
    /** @type {Record<string, (...numbers: number[]) => void>} */
    const page = {
      offer: (at, length) => outputs.offer(text(at, length)),
      tell: (at, length) => outputs.tell(text(at, length)),
      show: (at, width, height) =>
        outputs.show(new ImageData(new Uint8ClampedArray(memory(), at, 4 * width * height), width)),
      play: (at, pairs) => outputs.play(new Int16Array(memory(), at, 2 * pairs)),
      keep: (at, length) => outputs.keep?.(new Uint8Array(memory(), at, length)),
    };
    const response = fetch(new URL("zedex.wasm", import.meta.url).href);
    const { instance } = await WebAssembly.instantiateStreaming(response, { page });
    const wasm = /** @type {Exports} */ (instance.exports);
    return new Spectrum(wasm);
  }

  /** @param {Exports} wasm */
  constructor(wasm) {
    this.#wasm = wasm;
    this.#self = wasm.switch_on();
  }

  /** @param {number} index */
  openGame(index) {
    this.#wasm.open_game(this.#self, index);
  }

  /**
   * @param {string} name
   * @param {Uint8Array} bytes
   * @returns {boolean} Whether it has started.
   */
  openFile(name, bytes) {
    const encoded = utf8.encode(name);
    this.#post(encoded, bytes);
    return this.#wasm.open_file(this.#self, encoded.length) !== 0;
  }

  /**
   * Works at any fast load for about this long, so that `runFrame` need not wait for it.
   * @param {number} milliseconds
   * @returns {number | undefined} How far it has come in percent, if it is still under way.
   */
  load(milliseconds) {
    const end = performance.now() + milliseconds;
    let percent;
    do percent = this.#wasm.advance_load(this.#self);
    while (percent >= 0 && performance.now() < end);
    if (percent < 0) return undefined;
    this.#wasm.show_load(this.#self);
    return percent;
  }

  /**
   * @param {string} text Pokes such as "35136,0", or the number or name of a cheat in the game's zip.
   * @returns {boolean} Whether it is on.
   */
  cheat(text) {
    this.#post(utf8.encode(text));
    return this.#wasm.cheat(this.#self) !== 0;
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the Spectrum has a use for the key.
   */
  press({ code, key }) {
    if (!this.#codes.includes(code)) this.#codes.push(code);
    this.#post(utf8.encode(`${code} ${key}`));
    return this.#wasm.press(this.#self, this.#codes.indexOf(code)) !== 0;
  }

  /** @param {KeyboardEvent} event */
  release({ code }) {
    this.#wasm.release(this.#self, this.#codes.indexOf(code));
  }

  releaseAll() {
    this.#codes.forEach((_, place) => this.#wasm.release(this.#self, place));
  }

  /**
   * @param {number} player 0 or 1.
   * @param {Gamepad | undefined} pad
   */
  hold(player, pad) {
    const buttons = pad?.buttons.reduce((bits, { pressed }, bit) => bits | (+pressed << bit), 0);
    this.#wasm.hold(this.#self, player, buttons ?? 0, pad?.axes[0] ?? 0, pad?.axes[1] ?? 0);
  }

  /**
   * @param {number} rateHz
   * @returns {number} How long the frame lasts, in milliseconds.
   */
  runFrame(rateHz) {
    return this.#wasm.run_frame(this.#self, rateHz);
  }

  /** @param {Uint8Array[]} pieces */
  #post(...pieces) {
    const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
    let at = this.#wasm.inbox(this.#self, length);
    for (const piece of pieces) {
      new Uint8Array(this.#wasm.memory.buffer).set(piece, at);
      at += piece.length;
    }
  }
}
