// Which of the PC's keys go to the Spectrum, which to the page, and which to the browser.

import { find } from "./dom.js";

/**
 * @param {import("./spectrum.js").Spectrum} spectrum
 * @param {Record<string, () => unknown>} shortcuts By the key's name.
 * @param {Record<string, (isDown: boolean) => unknown>} heldShortcuts
 * @param {() => void} onPlay Is called when the Spectrum gets a key that is not just a shift.
 */
export function routeKeys(spectrum, shortcuts, heldShortcuts, onPlay) {
  const releaseAll = () => {
    spectrum.releaseAll();
    Object.values(heldShortcuts).forEach((change) => change(false));
  };
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    // macOS sends no key-up while Command is held.
    if (event.metaKey) return releaseAll();
    const isForBrowser = event.ctrlKey && !event.getModifierState("AltGraph");
    const isForControl = key === "Enter" && target !== find("canvas", "screen") && target !== document.body;
    if (find("dialog", "menu").open || isForBrowser || isForControl) return;
    if (key in heldShortcuts) {
      heldShortcuts[key](true);
    } else if (key in shortcuts) {
      if (!event.repeat) shortcuts[key]();
    } else if (!spectrum.press(event)) {
      return;
    } else if (key !== "Shift" && key !== "Alt") {
      onPlay();
    }
    event.preventDefault();
  });
  addEventListener("keyup", (event) => {
    spectrum.release(event);
    heldShortcuts[event.key]?.(false);
    // Or the browser's menu takes the keys.
    if (event.key === "Alt") event.preventDefault();
  });
  addEventListener("blur", releaseAll);
}
