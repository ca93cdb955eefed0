// What is offered over the top of the picture: to continue, to go back, or to keep a tape.

import { button, find, make } from "./dom.js";

/** Once play has begun, offers stay for this long. The menu has all that they do. */
const LINGER_MS = 10_000;

const list = find("div", "offers");
let timer = 0;

/**
 * @param {string} kind It takes the place of any other offer of this kind.
 * @param {string} text
 * @param {[name: string, deed: () => void]} [action]
 */
export function offer(kind, text, action) {
  withdraw(kind);
  const item = make("p", { className: kind }, ...(action ? [button(...action)] : []), make("span", {}, text));
  item.append(button("×", () => item.remove(), "Dismiss"));
  list.append(item);
  clearTimeout(timer);
  timer = 0;
}

/** @param {string[]} kinds */
export function withdraw(...kinds) {
  for (const kind of kinds) list.querySelector(`.${kind}`)?.remove();
}

export function withdrawSoon() {
  timer ||= setTimeout(() => list.replaceChildren(), LINGER_MS);
}
