// The WebAssembly module as an object. The other side of these calls is in ../src.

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
 * @typedef {object} Condition
 * @property {boolean} wantsRewind A pad's button for it is held.
 * @property {boolean} wantsFastForward
 * @property {boolean} isTyping
 * @property {boolean} isStartingGame
 * @property {boolean} isAtMenu
 * @property {boolean} takesText The program gets its keys one at a time, through the ROM.
 * @property {boolean} hasMouse The program reads a Kempston mouse.
 */

/** @typedef {{ buttons: readonly { pressed: boolean }[], axes: readonly number[] }} Pad */
/** @typedef {{ memory: WebAssembly.Memory } & Record<string, (...numbers: number[]) => number>} Exports */

const CONDITIONS = ["wantsRewind", "wantsFastForward", "isTyping", "isStartingGame", "isAtMenu", "takesText", "hasMouse"];
const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Spectrum {
  #wasm;
  #self;
  #answers;
  /** @type {string[]} The codes of the keys that have been pressed. An index is a key's place. */
  #codes = [];
  /** @type {Map<string, Uint8Array>} */
  #tapes = new Map();

  /**
   * @param {Outputs} outputs
   * @param {boolean} fetchesGames Without it, `openGame` must wait for `fetchGame`.
   */
  static async switchOn(outputs, fetchesGames = true) {
    /** @type {Uint8Array[]} */
    const answers = [];
    const memory = () => wasm.memory.buffer;
    /** @type {(at: number, length: number) => Uint8Array} */
    const bytes = (at, length) => new Uint8Array(memory(), at, length);
    /** @type {Record<string, (...numbers: number[]) => void>} */
    const page = {
      tell: (at, length) => outputs.tell(decoder.decode(bytes(at, length))),
      show: (at, width, height) =>
        outputs.show(new ImageData(new Uint8ClampedArray(memory(), at, 4 * width * height), width)),
      play: (at, pairs) => outputs.play(new Int16Array(memory(), at, 2 * pairs)),
      keep: (at, length) => outputs.keep?.(bytes(at, length)),
      answer: (at, length) => answers.push(bytes(at, length).slice()),
    };
    const response = fetch(new URL("zedex.wasm", import.meta.url).href);
    const { instance } = await WebAssembly.instantiateStreaming(response, { page });
    const wasm = /** @type {Exports} */ (instance.exports);
    const spectrum = new Spectrum(wasm, answers);
    for (const { title } of spectrum.games()) outputs.offer(title);
    if (fetchesGames) await spectrum.fetchGames();
    return spectrum;
  }

  /**
   * @param {Exports} wasm
   * @param {Uint8Array[]} answers Where the module's answers arrive.
   */
  constructor(wasm, answers) {
    this.#wasm = wasm;
    this.#answers = answers;
    this.#self = wasm.switch_on();
  }

  /** Our games. */
  games() {
    return this.#askRows("games", 2).map(([name, title]) => ({ name, title }));
  }

  /**
   * @param {string} name
   * @returns {Promise<Uint8Array | undefined>} The tape of one of our games, if it can be had.
   */
  async fetchGame(name) {
    const response = await fetch(new URL(`games/${name}.tap`, import.meta.url).href).catch(() => undefined);
    const buffer = response?.ok && (await response.arrayBuffer().catch(() => undefined));
    if (buffer) this.#tapes.set(name, new Uint8Array(buffer));
    return this.#tapes.get(name);
  }

  fetchGames() {
    return Promise.all(this.games().map(({ name }) => this.fetchGame(name)));
  }

  /** @param {number} index */
  openGame(index) {
    const game = this.games()[index];
    if (game) this.openFile(game.title, this.#tapes.get(game.name) ?? new Uint8Array());
  }

  /**
   * @param {string} name
   * @param {Uint8Array} bytes
   * @returns {boolean} Whether it has started.
   */
  openFile(name, bytes, profile = "", diskChanges = new Uint8Array()) {
    return this.#call("open_file", name, bytes, profile, diskChanges) !== 0;
  }

  openBasic(profile = "", diskChanges = new Uint8Array()) {
    return this.#call("open_basic", profile, diskChanges) !== 0;
  }

  /**
   * @param {string} name
   * @param {Uint8Array} bytes
   * @returns {string | undefined} The program's SHA-1, "" for a POK file, or nothing for a bad file.
   */
  identify(name, bytes) {
    return this.#askText("identify", name, bytes)[0];
  }

  /**
   * Offers a file that may be a ROM of the +2A and +3, or TR-DOS.
   * @param {Uint8Array} bytes
   * @returns {{ id: string, missing: string } | undefined} If it is one: its SHA-1, and what a +3 still lacks.
   */
  offerRom(bytes) {
    const [id, missing] = this.#askText("offer_rom", bytes);
    return id ? { id, missing } : undefined;
  }

  /**
   * Gives the running program a tape, a disk or a POK file.
   * @param {string} name
   * @param {Uint8Array} bytes
   */
  insertFile(name, bytes) {
    return this.#call("insert_file", name, bytes) !== 0;
  }

  /** The names of the program's tapes and disks, and which are in. */
  sides() {
    return this.#askRows("sides", 3).map(([name, kind, place]) => ({ name, kind, isIn: place === "in" }));
  }

  /** @param {number} index */
  changeSide(index) {
    this.#call("change_side", index);
  }

  /** Whether there is a drive, and the names of the BASIC programs on its disk. */
  drive() {
    return { isFitted: this.#call("disk_programs") !== 0, programs: this.#askText("disk_programs") };
  }

  /** @param {number} program One of the disk's, from 1, or 0 for the disk itself. */
  startDisk(program) {
    return this.#call("start_disk", program) !== 0;
  }

  insertBlankDisk() {
    this.#call("insert_blank_disk");
  }

  /** @returns {Uint8Array | undefined} What to open the program with next time, if it has written to a disk since the last call. */
  takeDiskChanges() {
    return this.#ask("take_disk_changes")[0];
  }

  /** An image of the disk in the drive, with its changes. */
  copyDisk() {
    const [extension, bytes] = this.#ask("copy_disk");
    return bytes ? { extension: decoder.decode(extension), bytes } : undefined;
  }

  /** @returns {Uint8Array | undefined} A `.state` file, once the program has loaded. */
  state() {
    return this.#ask("state")[0];
  }

  /** @param {Uint8Array} bytes */
  loadState(bytes) {
    return this.#call("load_state", bytes) !== 0;
  }

  /** The options, cheats and controls to open this program with next time. */
  profile() {
    return this.#askText("profile")[0];
  }

  options() {
    const rows = this.#askRows("options", 4);
    return rows.map(([name, title, value, choices]) => ({ name, title, value, choices: choices.split(" ") }));
  }

  /**
   * @param {string} name
   * @param {string} value
   * @returns {boolean} Whether the program must be opened again, with its profile.
   */
  setOption(name, value) {
    return this.#call("set_option", name, value) !== 0;
  }

  /** A cheat's `value` is empty unless it asks for one. */
  cheats() {
    return this.#askRows("cheats", 3).map(([name, state, value]) => ({ name, isOn: state === "on", value }));
  }

  /**
   * @param {string} text Pokes such as "35136,0", or the number or name of a cheat in the game's zip.
   * @returns {boolean} Whether it is on.
   */
  cheat(text) {
    return this.#call("cheat", text) !== 0;
  }

  /** @param {number} index */
  cheatOff(index) {
    this.#call("cheat_off", index);
  }

  /**
   * Works at any fast load for about this long, so that `runFrame` need not wait for it.
   * @param {number} milliseconds
   * @returns {number | undefined} How far it has come in percent, if it is still under way.
   */
  load(milliseconds) {
    const end = performance.now() + milliseconds;
    let percent;
    do percent = this.#call("advance_load");
    while (percent >= 0 && performance.now() < end);
    if (percent < 0) return undefined;
    this.refresh();
    return percent;
  }

  /** @param {number} milliseconds How long to look for the game's controls, which `runFrame` then leaves to this. */
  search(milliseconds) {
    const end = performance.now() + milliseconds;
    this.#call("pace_search");
    while (performance.now() < end && this.#call("advance_search"));
  }

  /**
   * @param {{ code: string, key: string }} event A key's, or one with a code such as "SpectrumENTER".
   * @returns {boolean} Whether the Spectrum has a use for the key.
   */
  press({ code, key }) {
    if (!this.#codes.includes(code)) this.#codes.push(code);
    return this.#call("press", code, key ?? "", this.#codes.indexOf(code)) !== 0;
  }

  /** @param {{ code: string }} event */
  release({ code }) {
    this.#call("release", this.#codes.indexOf(code));
  }

  releaseAll() {
    this.#codes.forEach((_, place) => this.#call("release", place));
  }

  /**
   * @param {number} player 0 or 1.
   * @param {Pad | undefined} pad With the standard mapping.
   */
  hold(player, pad) {
    const buttons = pad?.buttons.reduce((bits, { pressed }, bit) => bits | (+pressed << bit), 0);
    this.#call("hold", player, buttons ?? 0, pad?.axes[0] ?? 0, pad?.axes[1] ?? 0);
    if (player === 0) this.#call("lean_right_stick", pad?.axes[2] ?? 0, pad?.axes[3] ?? 0);
  }

  /**
   * @param {number} right In the Spectrum's pixels, which need not be whole.
   * @param {number} down
   */
  moveMouse(right, down) {
    this.#call("move_mouse", right, down);
  }

  /** @param {number} buttons As in a mouse event. */
  holdMouse(buttons) {
    this.#call("hold_mouse", buttons);
  }

  /** Keeps the buttons that are held now from the game. */
  ignoreHeld() {
    this.#call("ignore_held");
  }

  /** @param {string} text To be typed over the frames that follow. */
  type(text) {
    return this.#call("type_text", text) !== 0;
  }

  /** Finds a way through the game's menus. */
  startGame() {
    this.#call("start_game");
  }

  /** Gives up `type` and `startGame`. */
  cancel() {
    this.#call("cancel");
  }

  /** The keys and chords that are worth offering beside a stick. */
  liveKeys() {
    return this.#askText("live_keys");
  }

  /** @param {string} key */
  legends(key) {
    const [keyword, symbol] = this.#askText("legends", key);
    return { keyword, symbol };
  }

  /** @returns {Condition} */
  condition() {
    const bits = this.#call("condition");
    const flags = CONDITIONS.map((name, bit) => [name, ((bits >> bit) & 1) === 1]);
    return Object.fromEntries(flags);
  }

  /**
   * @param {number} rateHz
   * @returns {number} How long the frame lasts, in milliseconds.
   */
  runFrame(rateHz) {
    return this.#call("run_frame", rateHz, 0);
  }

  /** @param {number} rateHz Runs a frame that is neither shown nor heard. */
  skipFrame(rateHz) {
    this.#call("run_frame", rateHz, 1);
  }

  /** Goes back a fifth of a second. */
  rewind() {
    this.#call("rewind");
  }

  /** @param {boolean} isOn Whether `show` gets the television picture, which is three times the size. */
  setTelevision(isOn) {
    this.#call("set_television", +isOn);
  }

  /**
   * @param {boolean} hasAutofire Whether a pad's fire button taps while it is held.
   * @param {number} runAheadFrames How much of a game's own lag to hide, from 0 to 3.
   */
  setAids(hasAutofire, runAheadFrames) {
    this.#call("set_aids", +hasAutofire, runAheadFrames);
  }

  /** Shows the picture without running the machine. */
  refresh() {
    this.#call("refresh");
  }

  /** @typedef {(string | Uint8Array | number)[]} Arguments Numbers are passed as they are, and the rest goes to the inbox. */

  /** @type {(name: string, ...values: Arguments) => number} */
  #call = (name, ...values) => {
    const numbers = [this.#self];
    for (const value of values) {
      if (typeof value === "number") {
        numbers.push(value);
      } else {
        const bytes = typeof value === "string" ? encoder.encode(value) : value;
        const at = this.#wasm.inbox(this.#self, bytes.length);
        new Uint8Array(this.#wasm.memory.buffer).set(bytes, at);
      }
    }
    this.#answers.length = 0;
    return this.#wasm[name](...numbers);
  };

  /** @type {(name: string, ...values: Arguments) => Uint8Array[]} */
  #ask = (name, ...values) => {
    this.#call(name, ...values);
    return this.#answers.splice(0);
  };

  /** @type {(name: string, ...values: Arguments) => string[]} */
  #askText = (name, ...values) => this.#ask(name, ...values).map((bytes) => decoder.decode(bytes));

  /** @type {(name: string, width: number) => string[][]} */
  #askRows = (name, width) => {
    const cells = this.#askText(name);
    return Array.from({ length: cells.length / width }, (_, row) => cells.slice(row * width, (row + 1) * width));
  };
}
