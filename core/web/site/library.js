// The games, and what is kept for each: its file, its profile, its states and what it has SAVEd.

/**
 * @typedef {object} Game
 * @property {string} id The name of one of ours, "basic", or the SHA-1 of a file's program.
 * @property {string} title
 * @property {string} [name] The file's, if it is the user's.
 * @property {number} [openedAt]
 */

/**
 * @typedef {object} Save
 * @property {string} slot A digit, or else the name of the visit that was saved automatically.
 * @property {number} savedAt
 * @property {number} frames How long that visit was.
 */

/** @type {Game} */
export const BASIC = { id: "basic", title: "BASIC" };
export const SLOTS = [..."12345678"];
const AUTOSAVE_FRAMES = 250;
const DISK_FRAMES = 25;
/** Of a game's automatic saves, the newest few always stay, and then those of the longest visits. */
const NEWEST_AUTOSAVES = 3;
const MOST_AUTOSAVES = 10;
/** Blocks that are saved within this many frames of each other belong together, as a header and its data do. */
const SAVE_GAP_FRAMES = 500;
const HEADER_BYTES = 21;

export class Library {
  /** The one that is running. */
  game = BASIC;
  /** @type {Uint8Array[][]} The blocks of each thing that it has SAVEd, oldest first. */
  savedTape = [];
  #spectrum;
  #store;
  #visit = { slot: "", frames: 0, isWorthSaving: false, lastFrameOfSave: -1 };
  #storedProfile = "";
  #saveKey = "";
  /** @type {Promise<unknown>} */
  #opening = Promise.resolve();

  /**
   * @param {import("./spectrum.js").Spectrum} spectrum
   * @param {import("./store.js").Store} store
   */
  constructor(spectrum, store) {
    this.#spectrum = spectrum;
    this.#store = store;
    /** @type {Game[]} */
    this.ours = spectrum.games().map(({ name, title }) => ({ id: name, title }));
  }

  /** @returns {Promise<Game[]>} Those that have been played, the latest first. */
  async played() {
    return (await this.#store.list("games/")).sort((one, other) => other.openedAt - one.openedAt);
  }

  /**
   * @param {Game} game
   * @returns {Promise<Save[]>} The newest first.
   */
  async saves(game) {
    return (await this.#store.list(`${game.id}/saves/`)).sort((one, other) => other.savedAt - one.savedAt);
  }

  /** @param {Game} game */
  async autosaves(game) {
    return (await this.saves(game)).filter((save) => !SLOTS.includes(save.slot));
  }

  /**
   * @param {Game} game
   * @param {Save} save
   * @returns {Promise<Uint8Array | undefined>}
   */
  state(game, save) {
    return this.#store.get(`${game.id}/states/${save.slot}`);
  }

  /**
   * Saves the game that is running, and opens another.
   * @param {Game} game
   * @param {Save | "newest" | "start"} from
   * @param {Uint8Array} [bytes] Its file, if that is not kept yet.
   * @returns {Promise<"started" | "continued" | "missing" | "refused">}
   */
  open(game, from, bytes) {
    const outcome = this.#opening.then(() => this.#open(game, from, bytes));
    this.#opening = outcome.catch(reportError);
    return outcome;
  }

  /**
   * @param {Game} game
   * @param {Save | "newest" | "start"} from
   * @param {Uint8Array} [bytes]
   */
  async #open(game, from, bytes) {
    const [{ id }, spectrum, store] = [game, this.#spectrum, this.#store];
    if (this.ours.some((it) => it.id === id)) bytes = await spectrum.fetchGame(id);
    this.autosave();
    const [file, profile, disks, savedTape, autosaves] = await Promise.all([
      bytes ?? store.get(`${id}/file`),
      store.get(`${id}/profile`),
      store.get(`${id}/disks`),
      store.list(`${id}/tape/`),
      this.autosaves(game),
    ]);
    const save = from === "newest" ? autosaves[0] : from === "start" ? undefined : from;
    const state = save && (await this.state(game, save));
    if (id !== BASIC.id && !file) return "missing";
    const name = game.name ?? game.title;
    if (!(file ? spectrum.openFile(name, file, profile, disks) : spectrum.openBasic(profile, disks))) return "refused";
    this.game = game;
    this.savedTape = savedTape;
    this.#storedProfile = spectrum.profile();
    // A visit in which nothing is pressed must not push out one that had progress.
    const isWorthSaving = !!file && !autosaves.length;
    this.#visit = { slot: `visit-${Date.now()}`, frames: 0, isWorthSaving, lastFrameOfSave: -1 };
    if (file) store.put({ ...this.#entry(), ...(bytes && { [`${id}/file`]: bytes }) });
    const older = autosaves.slice(NEWEST_AUTOSAVES).sort((one, other) => other.frames - one.frames);
    for (const { slot } of older.slice(MOST_AUTOSAVES - NEWEST_AUTOSAVES).filter((it) => it.slot !== save?.slot)) {
      for (const kind of ["saves", "states"]) store.remove(`${id}/${kind}/${slot}`);
    }
    return state && spectrum.loadState(state) ? "continued" : "started";
  }

  /** @param {Game} game Not the one that is running. */
  remove({ id }) {
    this.#store.remove(`games/${id}`);
    this.#store.remove(`${id}/`);
  }

  /** The user has done something in the game. */
  notePlay() {
    this.#visit.isWorthSaving = true;
  }

  noteFrame() {
    if (++this.#visit.frames % AUTOSAVE_FRAMES === 0) this.autosave();
    else if (this.#visit.frames % DISK_FRAMES === 0) this.#keepDisks();
  }

  #keepDisks() {
    const changes = this.#spectrum.takeDiskChanges();
    if (changes) this.#store.put({ [`${this.game.id}/disks`]: changes });
  }

  autosave() {
    this.#keepDisks();
    if (this.#visit.isWorthSaving) this.save(this.#visit.slot);
    this.saveProfile();
  }

  /**
   * @param {string} slot
   * @returns {boolean} Whether the game has loaded far enough.
   */
  save(slot) {
    const [{ id }, state] = [this.game, this.#spectrum.state()];
    if (!state) return false;
    const save = { slot, savedAt: Date.now(), frames: this.#visit.frames };
    this.#store.put({ ...this.#entry(), [`${id}/saves/${slot}`]: save, [`${id}/states/${slot}`]: state });
    return true;
  }

  saveProfile() {
    const profile = this.#spectrum.profile();
    if (this.#visit.slot && profile !== this.#storedProfile) this.#store.put({ [`${this.game.id}/profile`]: profile });
    this.#storedProfile = profile;
  }

  /** @param {Uint8Array} tap */
  keepBlocks(tap) {
    const visit = this.#visit;
    if (visit.frames > visit.lastFrameOfSave) {
      this.savedTape.push([]);
      this.#saveKey = `${this.game.id}/tape/${Date.now()}`;
    }
    const isHeader = tap.length === HEADER_BYTES && tap[2] === 0;
    visit.lastFrameOfSave = isHeader ? Infinity : visit.frames + SAVE_GAP_FRAMES;
    const blocks = this.savedTape[this.savedTape.length - 1];
    blocks.push(tap.slice());
    this.#store.put({ [this.#saveKey]: [...blocks] });
  }

  #entry() {
    return { [`games/${this.game.id}`]: { ...this.game, openedAt: Date.now() } };
  }
}
