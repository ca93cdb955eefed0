// Joins the Spectrum to the page: its canvas, buttons, keys, pads and dropped files.

import { Speaker } from "./speaker.js";
import { Spectrum } from "./spectrum.js";

/** After a longer hold-up than this, as in a hidden tab, the lost time is let go. */
const MOST_LATE_MS = 120;
/** The part of each animation frame that a fast load may take. */
const LOAD_MS = 10;
const MOST_FILE_BYTES = 64 << 20;

const screen = /** @type {HTMLCanvasElement} */ (document.querySelector("#screen"));
const games = /** @type {HTMLElement} */ (document.querySelector("#games"));
const chooser = /** @type {HTMLInputElement} */ (document.querySelector("#file"));
const status = /** @type {HTMLElement} */ (document.querySelector("#status"));
const progress = /** @type {HTMLProgressElement} */ (document.querySelector("#progress"));
const saved = /** @type {HTMLAnchorElement} */ (document.querySelector("#saved"));
const painter = /** @type {CanvasRenderingContext2D} */ (screen.getContext("2d"));
const speaker = new Speaker();

/** @param {string} text */
function tell(text) {
  status.textContent = text;
}

addEventListener("error", (event) => tell(`Zedex has stopped: ${event.message}`));

const spectrum = await Spectrum.switchOn({
  offer,
  tell,
  show: (picture) => painter.putImageData(picture, 0, 0),
  play: (stereo) => speaker.play(stereo),
  keep,
});

let savedTape = new Blob();

/** @param {Uint8Array} tap */
function keep(tap) {
  savedTape = new Blob([savedTape, tap.slice()]);
  URL.revokeObjectURL(saved.href);
  saved.href = URL.createObjectURL(savedTape);
  saved.hidden = false;
}

/** @param {string} title */
function offer(title) {
  const index = games.children.length;
  const button = games.appendChild(document.createElement("button"));
  button.textContent = title;
  button.addEventListener("click", () => {
    spectrum.openGame(index);
    screen.focus();
  });
}

/** @param {File | undefined} file */
async function open(file) {
  if (!file) return;
  if (file.size > MOST_FILE_BYTES) return tell(`${file.name}: this is too big for a Spectrum`);
  const bytes = await file.arrayBuffer().catch(() => undefined);
  if (!bytes) return tell(`${file.name}: this cannot be read`);
  if (spectrum.openFile(file.name, new Uint8Array(bytes))) screen.focus();
}

let due = 0;

/** @param {number} now */
function animate(now) {
  if (now - due > MOST_LATE_MS) due = now;
  const pads = (navigator.getGamepads?.() ?? []).flatMap((pad) => (pad ? [pad] : []));
  [0, 1].forEach((player) => spectrum.hold(player, pads[player]));
  while (due <= now) {
    const percent = spectrum.load(LOAD_MS);
    progress.hidden = percent === undefined;
    if (percent === undefined) due += spectrum.runFrame(speaker.rateHz());
    else [progress.value, due] = [percent, now + 1];
  }
  requestAnimationFrame(animate);
}

addEventListener("keydown", (event) => {
  const isForPage = event.metaKey || (event.target !== screen && event.target !== document.body);
  if (!isForPage && spectrum.press(event)) event.preventDefault();
});
addEventListener("keyup", (event) => spectrum.release(event));
addEventListener("blur", () => spectrum.releaseAll());
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  open(event.dataTransfer?.files[0]);
});
chooser.addEventListener("change", async () => {
  await open(chooser.files?.[0]);
  chooser.value = "";
});
for (const deed of ["click", "keydown", "drop"]) addEventListener(deed, () => speaker.wake());

tell("Choose a game, or drop a tape, a snapshot or a zip here.");
screen.focus();
requestAnimationFrame(animate);
