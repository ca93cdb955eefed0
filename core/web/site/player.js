// Time: running the machine at its own pace, loading, pausing, rewinding and hurrying.

import { find } from "./dom.js";

/** After a longer hold-up than this, as in a hidden tab, the lost time is let go. */
const MOST_LATE_MS = 120;
/** The part of each animation frame that is given to work that has no pace of its own. */
const WORK_MS = 11;
const FAST_FORWARD_FRAMES = 5;
/** Each step of a rewind is a fifth of a second. */
const REWIND_STEP_MS = 60;

export class Player {
  isPaused = false;
  isRewinding = false;
  isFastForwarding = false;
  isLoading = false;
  #spectrum;
  #speaker;
  #hooks;
  #due = 0;

  /**
   * @param {import("./spectrum.js").Spectrum} spectrum
   * @param {import("./speaker.js").Speaker} speaker
   * @param {{ readPads(): void, isHeldUp(): boolean, afterFrame(): void }} hooks
   */
  constructor(spectrum, speaker, hooks) {
    this.#spectrum = spectrum;
    this.#speaker = speaker;
    this.#hooks = hooks;
  }

  start() {
    requestAnimationFrame((now) => {
      const end = performance.now() + WORK_MS;
      if (now - this.#due > MOST_LATE_MS) this.#due = now;
      // Asked first too, so that no frame does any of the search itself.
      this.#spectrum.search(0);
      while (this.#due <= now) this.#due = this.#step(now, end);
      if (!this.isLoading) this.#spectrum.search(end - performance.now());
      this.start();
    });
  }

  /**
   * @param {number} now
   * @param {number} end When this animation frame's spare time is up.
   * @returns {number} When the next step is due.
   */
  #step(now, end) {
    const [spectrum, rateHz, progress] = [this.#spectrum, this.#speaker.rateHz(), find("progress", "progress")];
    this.#hooks.readPads();
    const { wantsRewind, wantsFastForward, isTyping, isStartingGame } = spectrum.condition();
    const isHeldUp = this.#hooks.isHeldUp();
    if (!isHeldUp && !this.isLoading && (this.isRewinding || wantsRewind)) {
      spectrum.rewind();
      return now + REWIND_STEP_MS;
    }
    const percent = spectrum.load(WORK_MS);
    this.isLoading = percent !== undefined;
    progress.toggleAttribute("hidden", !this.isLoading);
    if (percent !== undefined) progress.value = percent;
    if (this.isLoading || this.isPaused || isHeldUp) return now + 1;

    const most = isTyping ? Infinity : this.isFastForwarding || wantsFastForward ? FAST_FORWARD_FRAMES : 1;
    for (let frames = 1; frames < most && performance.now() < end; frames++) {
      spectrum.skipFrame(rateHz);
      if (spectrum.load(0) !== undefined) return now + 1;
      if (isTyping && !spectrum.condition().isTyping) break;
    }
    const length = spectrum.runFrame(rateHz);
    this.#hooks.afterFrame();
    // Work that has no pace is not made up for.
    return most > 1 || isStartingGame ? Math.max(this.#due + length, now + 1) : this.#due + length;
  }
}
