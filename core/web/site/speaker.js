// Plays each frame's samples straight after the last one's.

const RATE_HZ = 48000;
/** Seconds of sound to have waiting, and the most that may. */
const LEAD = 0.06;
const MOST_LEAD = 0.2;
/** The change of rate for each second by which the lead is wrong, and its limit. */
const GAIN = 0.25;
const MOST_NUDGE = 0.005;

export class Speaker {
  /** @type {AudioContext | undefined} */
  #context;
  /** Where the sound so far ends, in samples of the context's clock. */
  #end = 0;
  /** From 0 to 1. */
  volume = 1;

  /** A browser allows sound only once the user has done something. */
  wake() {
    this.#context ??= new AudioContext({ sampleRate: RATE_HZ });
    this.#context.resume();
  }

  /** The rate for the next frame. Nudging it keeps the sound card's clock and the frames together. */
  rateHz() {
    const nudge = this.#context ? GAIN * (LEAD - this.#lead(this.#context)) : 0;
    return Math.round(RATE_HZ * (1 + Math.max(-MOST_NUDGE, Math.min(MOST_NUDGE, nudge))));
  }

  /** @param {Int16Array} stereo */
  play(stereo) {
    const context = this.#context;
    if (context?.state !== "running" || !stereo.length || this.#lead(context) > MOST_LEAD) return;
    if (this.#lead(context) <= 0) this.#end = Math.round((context.currentTime + LEAD) * RATE_HZ);
    const buffer = context.createBuffer(2, stereo.length / 2, RATE_HZ);
    const gain = this.volume ** 2 / 0x8000;
    for (const side of [0, 1]) {
      const samples = buffer.getChannelData(side);
      for (let at = 0; at < samples.length; at++) samples[at] = gain * stereo[2 * at + side];
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.#end / RATE_HZ);
    this.#end += buffer.length;
  }

  /** @param {AudioContext} context */
  #lead(context) {
    return this.#end / RATE_HZ - context.currentTime;
  }
}
