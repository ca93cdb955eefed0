// The PC's mouse, or a finger on the picture, as the Kempston mouse of a program that reads one.

/** The width of the picture in the Spectrum's pixels, however it is drawn. */
const WIDTH = 320;
/** A finger that moves less than this, in the page's pixels, has tapped. */
const TAP_TRAVEL = 8;
const LEFT = 1;

/**
 * @param {import("./spectrum.js").Spectrum} spectrum
 * @param {HTMLCanvasElement} screen
 * @param {() => void} onClick
 */
export function routeMouse(spectrum, screen, onClick) {
  const hasMouse = () => spectrum.condition().hasMouse;
  /** @type {{ x: number, y: number, travel: number } | undefined} */
  let finger;

  /** @type {(right: number, down: number) => void} */
  const move = (right, down) => {
    // The picture keeps its shape within the element.
    const scale = Math.min(screen.clientWidth / screen.width, screen.clientHeight / screen.height);
    const pixels = WIDTH / (scale * screen.width);
    spectrum.moveMouse(right * pixels, down * pixels);
  };

  screen.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse") return move(event.movementX, event.movementY);
    if (!finger || !event.isPrimary) return;
    const [right, down] = [event.clientX - finger.x, event.clientY - finger.y];
    finger = { x: event.clientX, y: event.clientY, travel: finger.travel + Math.hypot(right, down) };
    move(right, down);
  });
  screen.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse" || !hasMouse()) return;
    // Or else the browser follows a tap with a mouse's events.
    event.preventDefault();
    if (event.isPrimary) finger = { x: event.clientX, y: event.clientY, travel: 0 };
  });
  screen.addEventListener("pointerup", (event) => {
    if (event.pointerType === "mouse" || !finger) return;
    if (finger.travel < TAP_TRAVEL) {
      onClick();
      spectrum.holdMouse(LEFT);
      spectrum.holdMouse(0);
    }
    finger = undefined;
  });
  // A drag must not scroll the page.
  screen.addEventListener("touchmove", (event) => finger && event.preventDefault(), { passive: false });

  screen.addEventListener("mousedown", (event) => {
    if (!hasMouse()) return;
    onClick();
    spectrum.holdMouse(event.buttons);
    // A frame may forbid the lock. The mouse then works while it is over the picture.
    if (!document.pointerLockElement) Promise.resolve(screen.requestPointerLock()).catch(() => {});
  });
  addEventListener("mouseup", (event) => spectrum.holdMouse(event.buttons));
  addEventListener("blur", () => spectrum.holdMouse(0));
  screen.addEventListener("contextmenu", (event) => hasMouse() && event.preventDefault());
}
