// Finding and making the page's elements. Text is only ever set as text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} id
 */
export function find(tag, id) {
  return /** @type {HTMLElementTagNameMap[Tag]} */ (document.querySelector(`${tag}#${id}`));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} text
 * @param {() => void} onclick
 * @param {string} name What a screen reader calls it.
 */
export function button(text, onclick, name = text) {
  const element = make("button", { type: "button", onclick }, text);
  element.setAttribute("aria-label", name);
  return element;
}

/**
 * @param {string} name
 * @param {Uint8Array[]} pieces
 */
export function download(name, pieces) {
  const href = URL.createObjectURL(new Blob(pieces, { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {number} time */
export function timeText(time) {
  return new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/** @param {string} text For the status line, and for the menu, which covers that. */
export function tell(text) {
  find("p", "status").replaceChildren(make("span", {}, text));
  find("p", "menu-status").textContent = text;
}
