// Finds and makes elements. Text only ever enters the page as text.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** An input, a select, a text area or a button. @param {string} id */
export const control = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @param {string} event @param {Record<string, () => void>} actions By the element's id. */
export function listen(event, actions) {
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener(event, () => action());
}

/** @param {Record<string, unknown>} conditions By the control's id. */
export function enable(conditions) {
  for (const [id, holds] of Object.entries(conditions)) control(id).disabled = !holds;
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} className
 * @param {() => void} action
 * @param {...(Node | string)} children
 */
export function button(className, action, ...children) {
  const made = element("button", className, ...children);
  made.setAttribute("type", "button");
  made.addEventListener("click", () => action());
  return made;
}

/** @param {string} tag @param {Record<string, string | number>} attributes */
export function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}

/** @param {string} name Such as `white-knight`. */
export function pieceImage(name) {
  const image = shape("svg", { viewBox: "0 0 100 100" });
  image.append(shape("use", { href: `#${name}` }));
  return image;
}

/** Hands the browser a file to save. @param {string} name Without `.pgn`. @param {string[]} games */
export function download(name, games) {
  const href = URL.createObjectURL(new Blob([games.join("\n")], { type: "application/x-chess-pgn" }));
  Object.assign(document.createElement("a"), { href, download: `${name}.pgn` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Such as "1 game" or "10,000 games". @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {unknown} error */
export const messageOf = (error) => capitalised(error instanceof Error ? error.message : String(error));
