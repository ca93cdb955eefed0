// The file that the page's address names.

import { tell } from "./dom.js";

export const MOST_FILE_BYTES = 64 << 20;
export const TOO_BIG = "this is too big for a Spectrum";

/** @param {string} address */
export async function fetchFile(address) {
  try {
    const response = await fetch(address, { referrerPolicy: "no-referrer" });
    const isTooBig = Number(response.headers.get("Content-Length")) > MOST_FILE_BYTES;
    if (response.ok && !isTooBig) return new File([await response.blob()], nameIn(response.url));
    response.body?.cancel();
    tell(`${address}: ${response.ok ? TOO_BIG : `the server answers ${response.status}`}`);
  } catch {
    tell(`${address}: this cannot be fetched. A file on another site must allow CORS.`);
  }
}

/** @param {string} url */
function nameIn(url) {
  const name = new URL(url).pathname.split("/").at(-1) ?? "";
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}
