// The menu: states, the machine, tapes and disks, cheats and the user's files. A pad can work it.

import { button, download, find, make, tell, timeText } from "./dom.js";
import { SLOTS } from "./library.js";
import { BACK, DOWN, FIRE, LEFT, RIGHT, START, UP } from "./pads.js";

/** @typedef {import("./library.js").Game} Game */
/** @typedef {import("./library.js").Save} Save */

/** The options that most players want. The rest are folded away. */
const MAIN_OPTIONS = ["model", "stick", "load"];
/** @type {Record<string, string>} */
const WORDS = { auto: "automatic", true: "on", false: "off" };

const dialog = find("dialog", "menu");

export class Menu {
  #spectrum;
  #library;
  #open;

  /**
   * @param {import("./spectrum.js").Spectrum} spectrum
   * @param {import("./library.js").Library} library
   * @param {(game: Game, from: Save | "newest" | "start") => Promise<boolean>} open
   */
  constructor(spectrum, library, open) {
    this.#spectrum = spectrum;
    this.#library = library;
    this.#open = open;
    find("button", "close").onclick = () => dialog.close();
    dialog.onclick = (event) => void (event.target === dialog && dialog.close());
    find("button", "restart").onclick = () => open(library.game, "start");
    find("button", "download-state").onclick = () => this.#downloadState(spectrum.state());
    find("button", "download-tape").onclick = () => this.downloadTape();
    find("button", "insert-saved").onclick = () => this.#insertSaved();
    find("button", "insert-blank").onclick = () => {
      spectrum.insertBlankDisk();
      dialog.close();
    };
    find("button", "download-disk").onclick = () => {
      const copy = spectrum.copyDisk();
      if (copy) download(`${library.game.title}.saved.${copy.extension}`, [copy.bytes]);
      else tell("There is no disk in the drive");
    };
    find("form", "poke").onsubmit = (event) => {
      event.preventDefault();
      const field = find("input", "pokes");
      if (spectrum.cheat(field.value)) field.value = "";
      library.saveProfile();
      this.#fillCheats();
    };
  }

  get isOpen() {
    return dialog.open;
  }

  async show() {
    await this.fill();
    find("p", "menu-status").textContent = "";
    if (!dialog.open) dialog.showModal();
  }

  close() {
    dialog.close();
  }

  async fill() {
    find("h2", "menu-title").textContent = this.#library.game.title;
    this.#fillOptions();
    this.#fillSides();
    this.#fillCheats();
    await Promise.all([this.#fillStates(), this.#fillFiles()]);
  }

  downloadTape() {
    download(`${this.#library.game.title}.saved.tap`, this.#library.savedTape.flat());
  }

  /** @param {string} slot */
  save(slot) {
    tell(this.#library.save(slot) ? `Saved in slot ${slot}` : "The game is still loading");
  }

  /** @param {number} place A standard gamepad's button that has just been pressed. */
  press(place) {
    const all = /** @type {HTMLElement[]} */ ([...dialog.querySelectorAll("button, input, select, summary")]);
    const controls = all.filter((it) => it.offsetParent && it.matches(":not(details:not([open]) div *, :disabled)"));
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    const step = { [UP]: -1, [LEFT]: -1, [DOWN]: 1, [RIGHT]: 1 }[place];
    if (place === BACK || place === START) return dialog.close();
    if (place === FIRE) return focused.click();
    if (!step) return;
    if (place >= LEFT && focused instanceof HTMLSelectElement) {
      focused.selectedIndex = (focused.selectedIndex + focused.length + step) % focused.length;
    } else if (place >= LEFT && focused instanceof HTMLInputElement && /range|number/.test(focused.type)) {
      focused.stepUp(step);
    } else {
      const next = controls.at((controls.indexOf(focused) + step) % controls.length);
      return next?.focus(/** @type {FocusOptions} */ ({ focusVisible: true }));
    }
    focused.dispatchEvent(new Event("change"));
  }

  async #fillStates() {
    const { game } = this.#library;
    const saves = await this.#library.saves(game);
    /** @type {(title: string, save: Save | undefined, ...first: HTMLElement[]) => HTMLElement} */
    const row = (title, save, ...first) => {
      const item = make("li", {}, make("span", {}, `${title} `, make("small", {}, save ? timeText(save.savedAt) : "")), ...first);
      if (!save) return item;
      const fetch = async () => this.#downloadState(await this.#library.state(game, save));
      item.append(button("Load", () => this.#open(game, save), `Load ${title}`), button("↓", fetch, `Download ${title}`));
      return item;
    };
    // One empty slot is enough to show.
    const saveIn = (/** @type {string} */ slot) => saves.find((save) => save.slot === slot);
    const slots = SLOTS.filter((slot) => saveIn(slot) || slot === SLOTS.find((it) => !saveIn(it)));
    const rows = slots.map((slot) => {
      const keep = async () => {
        this.save(slot);
        await this.#fillStates();
        find("ul", "slots").children[slots.indexOf(slot)].querySelector("button")?.focus();
      };
      return row(`Slot ${slot}`, saveIn(slot), button("Save", keep, `Save in slot ${slot}`));
    });
    find("ul", "slots").replaceChildren(...rows);
    const autosaves = saves.filter((save) => !SLOTS.includes(save.slot));
    find("ul", "autosaves").replaceChildren(...autosaves.map((save, index) => row(`Automatic ${index + 1}`, save)));
  }

  /** @param {Uint8Array | undefined} state */
  #downloadState(state) {
    if (state) download(`${this.#library.game.title}.state`, [state]);
    else tell("The game is still loading");
  }

  #fillOptions() {
    const rows = this.#spectrum.options().map(({ name, title, value, choices }) => {
      const options = choices.map((choice) => new Option(WORDS[choice] ?? choice, choice, false, choice === value));
      const select = make("select", { name }, ...options);
      select.onchange = async () => {
        const needsRestart = this.#spectrum.setOption(name, select.value);
        this.#library.saveProfile();
        if (!needsRestart || (await this.#open(this.#library.game, "start"))) return;
        // A game must not be left with an option that it cannot start with.
        this.#spectrum.setOption(name, (select.value = value));
        this.#library.saveProfile();
      };
      return { name, label: make("label", {}, title, select) };
    });
    /** @param {boolean} isMain */
    const labels = (isMain) => rows.filter((row) => MAIN_OPTIONS.includes(row.name) === isMain).map((row) => row.label);
    find("div", "options").replaceChildren(...labels(true));
    find("div", "more-options").replaceChildren(...labels(false));
  }

  #fillSides() {
    /** @type {(name: string, deed: string, act: () => unknown) => HTMLElement} */
    const row = (name, deed, act) => {
      const actAndClose = () => {
        act();
        dialog.close();
      };
      return make("li", {}, make("span", {}, name), button(deed, actAndClose, `${deed} ${name}`));
    };
    const spectrum = this.#spectrum;
    const sides = spectrum.sides().map(({ name, kind, isIn }, index) => {
      name ||= `The state's ${kind}`;
      if (isIn && kind === "disk") return row(name, "Start", () => spectrum.startDisk(0));
      return row(name, isIn ? "Rewind" : "Insert", () => spectrum.changeSide(index));
    });
    find("ul", "sides").replaceChildren(...sides);
    const { isFitted, programs } = spectrum.drive();
    find("div", "drive").hidden = !isFitted;
    find("ul", "disk-programs").replaceChildren(...programs.map((name, index) => row(name, "Run", () => spectrum.startDisk(index + 1))));
    find("div", "saved-tape").hidden = !this.#library.savedTape.length;
  }

  /** The newest save comes first, so that LOAD finds it. */
  async #insertSaved() {
    const tape = await new Blob([...this.#library.savedTape].reverse().flat()).arrayBuffer();
    if (this.#spectrum.insertFile("saved.tap", new Uint8Array(tape))) dialog.close();
  }

  #fillCheats() {
    const rows = this.#spectrum.cheats().map(({ name, isOn, value }, index) => {
      const box = make("input", { type: "checkbox", checked: isOn });
      const number = make("input", { type: "number", min: "0", max: "255", required: true, value, hidden: !value });
      number.setAttribute("aria-label", `Value for ${name}`);
      box.onchange = number.onchange = () => {
        if (!box.checked) this.#spectrum.cheatOff(index);
        else if (!value) box.checked = this.#spectrum.cheat(`${index + 1}`);
        else box.checked = number.reportValidity() && this.#spectrum.cheat(`${index + 1}=${number.valueAsNumber}`);
        this.#library.saveProfile();
      };
      return make("li", {}, make("label", {}, box, name), number);
    });
    find("ul", "cheats").replaceChildren(...rows);
  }

  async #fillFiles() {
    const games = (await this.#library.played()).filter((game) => game.name);
    const rows = games.map((game) => {
      const forget = () => {
        if (!confirm(`Remove ${game.title}, with its states and what it has saved?`)) return;
        this.#library.remove(game);
        this.#fillFiles();
      };
      const remove = button("Remove", forget, `Remove ${game.title}`);
      remove.disabled = game.id === this.#library.game.id;
      const play = button("Play", () => this.#open(game, "newest"), `Play ${game.title}`);
      return make("li", {}, make("span", {}, game.title), play, remove);
    });
    find("ul", "files").replaceChildren(...rows);
  }
}
