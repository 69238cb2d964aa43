// Arrows and rings over the board.

/** @import {Grid} from "./grid.js" */
import { byId, shape } from "./dom.js";

/** @typedef {{from: string, to: string, colour: string}} Drawing A ring, unless it leads from one square to another. */

/** @param {Grid} grid @param {string} layer The id of a group. @param {Drawing[]} drawings */
export function drawArrows(grid, layer, drawings) {
  byId("arrows").setAttribute("viewBox", `0 0 ${100 * grid.size} ${100 * grid.size}`);
  const centre = (/** @type {string} */ name) => grid.place(name).map((at) => 100 * at + 50);
  const shapes = drawings.filter(({ to }) => grid.names.includes(to)).map(({ from, to, colour }) => {
    const [toX, toY] = centre(to);
    if (from === to || !grid.names.includes(from)) return shape("circle", { class: colour, cx: toX, cy: toY, r: 45 });
    const [x, y] = centre(from);
    const tip = Math.hypot(toX - x, toY - y) - 6;
    const transform = `translate(${x} ${y}) rotate(${(Math.atan2(toY - y, toX - x) * 180) / Math.PI})`;
    return shape("path", { class: colour, d: `M22-8H${tip - 38}v-15l38 23l-38 23v-15H22z`, transform });
  });
  byId(layer).replaceChildren(...shapes);
}
