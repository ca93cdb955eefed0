// Joins the Spectrum to the page: its picture, buttons, keys, pads and files.

import { MOST_FILE_BYTES, TOO_BIG, fetchFile } from "./address.js";
import { button, find, tell, timeText } from "./dom.js";
import { routeKeys } from "./keys.js";
import { BASIC, Library } from "./library.js";
import { Menu } from "./menu.js";
import { routeMouse } from "./mouse.js";
import { offer, withdraw, withdrawSoon } from "./offers.js";
import { DOWN, FIRE, LEFT, Pads, RIGHT, START, UP, asStandardPad, isInUse } from "./pads.js";
import { Player } from "./player.js";
import { Speaker } from "./speaker.js";
import { Spectrum } from "./spectrum.js";
import { Store } from "./store.js";
import { TouchControls, onHold } from "./touch.js";

/** @typedef {import("./library.js").Game} Game */

/** More than a Spectrum's memory could hold. */
const MOST_PASTED = 100_000;
const MOST_ROM_BYTES = 0x10000;
const LIVE_KEYS_MS = 200;

addEventListener("error", (event) => tell(`Zedex has stopped: ${event.message}`));

const address = new URLSearchParams(location.search).get("file");
const screen = find("canvas", "screen");
const painter = /** @type {CanvasRenderingContext2D} */ (screen.getContext("2d", { alpha: false }));
const speaker = new Speaker();
const pads = new Pads();
const store = new Store((text) => offer("storage", text));
const [spectrum] = await Promise.all([
  Spectrum.switchOn({ offer() {}, tell, show, play: (stereo) => speaker.play(stereo), keep }, false),
  store.open(),
]);
for (const rom of await store.list("roms/")) spectrum.offerRom(rom);
const isTouched = matchMedia("(pointer: coarse)").matches;
const settings = { volume: 90, television: false, pad: isTouched, autofire: false, ahead: 0, ...(await store.get("settings")) };
const library = new Library(spectrum, store);
const menu = new Menu(spectrum, library, open);
const touch = new TouchControls(spectrum, notePlay);
const player = new Player(spectrum, speaker, { readPads, isHeldUp: () => menu.isOpen, afterFrame: () => library.noteFrame() });

/** @param {ImageData} picture */
function show(picture) {
  if (screen.width !== picture.width) Object.assign(screen, { width: picture.width, height: picture.height });
  painter.putImageData(picture, 0, 0);
}

/** @param {Uint8Array} tap */
function keep(tap) {
  library.keepBlocks(tap);
  offer("tape", "", ["Download the saved tape", () => menu.downloadTape()]);
}

function focusScreen() {
  if (!menu.isOpen) screen.focus({ preventScroll: true });
}

function notePlay() {
  library.notePlay();
  withdrawSoon();
  if (player.isPaused) pause(false);
}

/** @param {boolean} isPaused */
function pause(isPaused) {
  player.isPaused = isPaused;
  find("button", "pause").setAttribute("aria-pressed", `${isPaused}`);
  find("button", "paused").hidden = !isPaused;
}

/** @param {boolean} isShown */
function showKeyboard(isShown = find("div", "keyboard").hidden) {
  find("div", "keyboard").hidden = !isShown;
  find("button", "show-keyboard").setAttribute("aria-pressed", `${isShown}`);
  document.body.classList.toggle("with-keyboard", isShown);
  touch.unlatch();
}

// Games and files.

/**
 * @param {Game} game
 * @param {import("./library.js").Save | "newest" | "start"} from
 * @param {Uint8Array} [bytes]
 * @returns {Promise<boolean>} Whether it has opened.
 */
async function open(game, from, bytes) {
  const before = library.game;
  const outcome = await library.open(game, from, bytes);
  if (outcome === "missing") tell(`${game.title}: ${game.name ? "its file is gone; open that again" : "this cannot be fetched"}`);
  if (outcome === "missing" || outcome === "refused") return false;
  if (outcome === "continued") tell(`${game.title}, continued. Restart is in the menu.`);
  else if (game.id === BASIC.id) tell("Choose a game, open a file, or type some BASIC.");
  document.title = game.id === BASIC.id ? "Zedex" : `${game.title} – Zedex`;
  for (const [id, element] of gameButtons) element.setAttribute("aria-current", `${id === game.id}`);
  if (settings.pad) showKeyboard(game.id === BASIC.id);
  pause(false);
  menu.close();
  if (window === top || document.hasFocus()) focusScreen();
  withdraw("continue", "back", "tape");
  if (before.id !== game.id && before.id !== BASIC.id) {
    offer("back", "", [`Back to ${before.title}`, () => open(before, "newest")]);
  }
  if (bytes) await offerToContinue(game);
  return true;
}

/** @param {Game} game */
async function offerToContinue(game) {
  const [save] = await library.autosaves(game);
  if (save) offer("continue", `${game.title}, ${timeText(save.savedAt)}`, ["Continue", () => open(game, save)]);
}

/**
 * @param {File | undefined} file
 * @param {boolean} isInserted Whether it is for the program that is running.
 */
async function take(file, isInserted = false) {
  if (!file) return;
  const { name, size } = file;
  if (size > MOST_FILE_BYTES) return tell(`${name}: ${TOO_BIG}`);
  const bytes = await file.arrayBuffer().then((buffer) => new Uint8Array(buffer), () => undefined);
  if (!bytes) return tell(`${name}: this cannot be read`);
  const rom = size <= MOST_ROM_BYTES && spectrum.offerRom(bytes);
  if (rom) {
    store.put({ [`roms/${rom.id}`]: bytes });
    return tell(`${name} is kept in this browser; ${rom.missing || "the +2A and +3 are ready"}`);
  }
  const id = spectrum.identify(name, bytes);
  if (id === undefined) return;
  if (id && !isInserted) return open({ id, title: name.replace(/(?!^)\.\w+(\.gz)?$/, ""), name }, "start", bytes);
  if (!spectrum.insertFile(name, bytes)) return;
  await (id ? menu.close() : menu.show());
  tell(id ? `${name} has been put in` : `${name}: choose among its cheats`);
}

/**
 * Takes every ROM among the files, and then the first of the rest.
 * @param {FileList | null | undefined} list
 * @param {boolean} isInserted
 */
async function takeAll(list, isInserted = false) {
  const files = Array.from(list ?? []);
  /** @param {File} file */
  const isRom = (file) => /\.rom$/i.test(file.name);
  for (const file of files.filter(isRom)) await take(file);
  await take(files.find((file) => !isRom(file)), isInserted);
}

const gameButtons = new Map([BASIC, ...library.ours].map((game) => [game.id, button(game.title, () => open(game, "newest"))]));
find("nav", "games").append(...gameButtons.values());
for (const chooser of [find("input", "file"), find("input", "insert")]) {
  chooser.addEventListener("cancel", focusScreen);
  chooser.onchange = async () => {
    await takeAll(chooser.files, chooser.id === "insert");
    chooser.value = "";
    focusScreen();
  };
}
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  takeAll(event.dataTransfer?.files);
});
addEventListener("pagehide", () => library.autosave());
document.addEventListener("visibilitychange", () => document.hidden && library.autosave());

// Keys, text and pads.

/** @type {Record<string, () => unknown>} */
const SHORTCUTS = {
  Escape: () => menu.show(),
  F2: () => menu.save("1"),
  F3: () => showKeyboard(),
  F4: async () => {
    const save = (await library.saves(library.game)).find(({ slot }) => slot === "1");
    return save ? open(library.game, save) : tell("Slot 1 is empty");
  },
  F7: () => pause(!player.isPaused),
  Pause: () => pause(!player.isPaused),
};
/** @type {Record<string, (isDown: boolean) => unknown>} */
const HELD_SHORTCUTS = {
  PageUp: (isDown) => (player.isRewinding = isDown),
  PageDown: (isDown) => (player.isFastForwarding = isDown),
};

routeKeys(spectrum, SHORTCUTS, HELD_SHORTCUTS, () => {
  notePlay();
  focusScreen();
});
routeMouse(spectrum, screen, notePlay);
addEventListener("blur", () => touch.unlatch());

/** @param {string} text */
function type(text) {
  if (text.length > MOST_PASTED) return tell("That text is too long for a Spectrum");
  if (!spectrum.type(text)) return;
  notePlay();
  menu.close();
}

document.addEventListener("paste", ({ clipboardData }) => {
  if (menu.isOpen || !clipboardData) return;
  if (clipboardData.files.length) take(clipboardData.files[0]);
  else type(clipboardData.getData("text/plain"));
});
find("button", "type").onclick = () => type(find("textarea", "listing").value.replace(/\n?$/, "\n"));

/** @type {Set<number>} */
let heldBefore = new Set();

function readPads() {
  const readings = pads.read();
  touch.takeButtons().forEach((place) => readings[0].held.add(place));
  const leaning = readings.flatMap(({ axes: [x, y] }) => [x < -0.5 && LEFT, x > 0.5 && RIGHT, y < -0.5 && UP, y > 0.5 && DOWN]);
  const held = new Set([...readings.flatMap((reading) => [...reading.held]), ...leaning.flatMap((it) => it || [])]);
  const fresh = [...held].filter((place) => !heldBefore.has(place));
  heldBefore = held;
  readings.forEach((reading, index) => spectrum.hold(index, asStandardPad(reading)));
  if (menu.isOpen) {
    fresh.forEach((place) => menu.press(place));
    spectrum.ignoreHeld();
  } else if (fresh.includes(START)) {
    menu.show();
  } else if (player.isPaused ? fresh.includes(FIRE) : readings.some(isInUse)) {
    notePlay();
  }
}

const helper = find("button", "helper");
helper.onclick = () => {
  const { isTyping, isStartingGame } = spectrum.condition();
  if (isTyping || isStartingGame) return spectrum.cancel();
  notePlay();
  if (!player.isLoading) spectrum.startGame();
};
setInterval(() => {
  const { isTyping, isStartingGame, isAtMenu } = spectrum.condition();
  const text = isTyping ? "Stop typing" : isStartingGame ? "Cancel" : "Start for me";
  if (helper.textContent !== text) helper.textContent = text;
  helper.hidden = player.isLoading || !(isTyping || isStartingGame || isAtMenu);
  const areKeysUseful = !player.isLoading && (isAtMenu || settings.pad);
  touch.showLiveKeys(areKeysUseful ? spectrum.liveKeys() : []);
}, LIVE_KEYS_MS);

// The tools and the settings.

find("button", "pause").onclick = find("button", "paused").onclick = () => pause(!player.isPaused);
onHold(find("button", "rewind"), (isDown) => (player.isRewinding = isDown));
onHold(find("button", "fast-forward"), (isDown) => (player.isFastForwarding = isDown));
find("button", "show-keyboard").onclick = () => showKeyboard();
find("button", "show-menu").onclick = () => menu.show();
find("button", "full-screen").hidden = !document.fullscreenEnabled;
find("button", "full-screen").onclick = () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
find("dialog", "menu").onclose = focusScreen;
// A button that has been clicked must not keep the focus, or it would get the game's ENTER.
addEventListener("click", (event) => event.detail > 0 && focusScreen());
for (const deed of ["pointerup", "click", "keydown", "drop"]) addEventListener(deed, () => speaker.wake());

function applySettings() {
  speaker.volume = settings.volume / 100;
  spectrum.setTelevision(settings.television);
  spectrum.setAids(settings.autofire, settings.ahead);
  screen.classList.toggle("television", settings.television);
  document.body.classList.toggle("with-pad", settings.pad);
}

for (const name of ["volume", "television", "pad", "autofire", "ahead"]) {
  const input = find("input", name);
  const property = input.type === "checkbox" ? "checked" : "valueAsNumber";
  Object.assign(input, { [property]: settings[name] });
  input.onchange = () => {
    settings[name] = input[property];
    store.put({ settings: { ...settings } });
    applySettings();
    spectrum.refresh();
  };
}
applySettings();

document.body.classList.toggle("with-one-game", address !== null);
await open(BASIC, "start");
player.start();
if (address !== null) {
  tell(`Fetching ${address}…`);
  await take(await fetchFile(address));
} else {
  const [last] = await library.played();
  if (last) await offerToContinue(last);
}
if (window === top && navigator.serviceWorker) {
  // Our games are fetched for offline use at a second visit or on installing, and so cost a passer-by nothing.
  if (navigator.serviceWorker.controller) spectrum.fetchGames();
  addEventListener("appinstalled", () => spectrum.fetchGames());
  navigator.serviceWorker.register("offline.js").catch(() => {});
}
