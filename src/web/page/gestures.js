// Taps and drags on anything that has a `data-square`: a square, or a piece in a pocket or the palette.

/** How many pixels a press may wander and still be a tap. */
const TOLERANCE = { mouse: 5, finger: 12 };

/** @param {?EventTarget} target */
export function nameOf(target) {
  return (target instanceof HTMLElement && target.dataset.square) || null;
}

/**
 * A tap is taken from the click, the last event that a finger causes. Acting any earlier would hand that click to
 * whatever the action put under the finger, such as the choice of promotions.
 * @param {HTMLElement} root
 * @param {object} actions
 * @param {(name: string) => void} actions.tap
 * @param {(name: string) => boolean} actions.lift Says whether there is a piece to drag.
 * @param {(from: string, to: ?string) => void} actions.drop
 */
export function watchGestures(root, { tap, lift, drop }) {
  /** @type {?{source: HTMLElement, from: string, x: number, y: number}} */
  let press = null;
  let isDrag = false;

  const release = () => {
    const image = press?.source.querySelector("svg");
    image?.classList.remove("lifted");
    image?.style.removeProperty("translate");
    press = null;
  };

  root.addEventListener("pointerdown", ({ target, button, clientX: x, clientY: y }) => {
    const from = nameOf(target);
    release();
    isDrag = false;
    if (from && button === 0) press = { source: /** @type {HTMLElement} */ (target), from, x, y };
  });
  addEventListener("pointermove", ({ clientX: x, clientY: y, pointerType }) => {
    if (!press) return;
    const hasLeft = Math.hypot(x - press.x, y - press.y) >= (pointerType === "mouse" ? TOLERANCE.mouse : TOLERANCE.finger);
    isDrag ||= hasLeft && lift(press.from);
    const [image, { left, top, width, height }] = [press.source.querySelector("svg"), press.source.getBoundingClientRect()];
    if (!isDrag || !image) return;
    image.classList.add("lifted");
    image.style.translate = `${x - left - width / 2}px ${y - top - height / 2}px`;
  });
  addEventListener("pointerup", ({ clientX: x, clientY: y }) => {
    const from = press?.from;
    release();
    if (from && isDrag) drop(from, nameOf(document.elementFromPoint(x, y)));
  });
  addEventListener("pointercancel", release);
  root.addEventListener("click", ({ target, detail }) => {
    const name = nameOf(target);
    // A click without a count comes from the keyboard or a screen reader.
    if (name && (!isDrag || detail === 0)) tap(name);
  });
  // Only the Tab key brings the focus here. After a click, the arrow keys still step through the game.
  root.addEventListener("mousedown", (event) => {
    if (!nameOf(event.target)) return;
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
}
