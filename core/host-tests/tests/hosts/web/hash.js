// Runs a tape on a second Spectrum in the page, and gives `Hash` of demo.rs.
async (name, bytes, frames) => {
  const { Spectrum } = await import("./spectrum.js");
  let hash = 0;
  const add = (word) => (hash = Math.imul(((hash << 5) | (hash >>> 27)) ^ word, 0x9e3779b1));
  const show = ({ data }) => {
    let sum = hash;
    for (let at = 0; at < data.length; at += 4) {
      const pixel = (data[at] << 16) | (data[at + 1] << 8) | data[at + 2];
      sum = Math.imul(((sum << 5) | (sum >>> 27)) ^ pixel, 0x9e3779b1);
    }
    hash = sum;
  };
  const play = (stereo) => stereo.forEach(add);
  const spectrum = await Spectrum.switchOn({ offer() {}, tell() {}, show, play });
  spectrum.openFile(name, new Uint8Array(bytes));
  while (frames--) spectrum.runFrame(48000);
  return hash >>> 0;
}
