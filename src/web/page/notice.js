// The line that reports a problem, or says what was done and offers the way back. It covers no control.

import { byId, messageOf } from "./dom.js";

/**
 * @typedef {{label: string, action: () => void}} Offer
 * @typedef {{text: string, offer?: Offer, isProblem?: boolean}} Notice
 */

/** The engine's failure. It cannot be dismissed, and shows whenever no other notice does. @type {?Notice} */
let retry = null;
/** @type {?Notice} */
let latest = null;

/** @param {?Notice} notice */
function show(notice) {
  latest = notice;
  const { text = "", offer, isProblem } = latest ?? retry ?? {};
  Object.assign(byId("notice"), { hidden: !text, className: isProblem ? "problem" : "" });
  Object.assign(byId("notice-text"), { textContent: text, title: text });
  Object.assign(byId("offer"), { hidden: !offer, textContent: offer?.label });
  byId("dismiss").hidden = !latest;
  byId("offer").onclick = () => {
    hideNotice();
    offer?.action();
  };
}

/** @param {unknown} error @param {() => void} [action] @returns {Notice} */
const problem = (error, action) => ({ text: messageOf(error), offer: action && { label: "Try again", action }, isProblem: true });

/** @param {string} text @param {Offer} [offer] */
export const showNotice = (text, offer) => show({ text, offer });

/** @param {unknown} error @param {() => void} [action] Tries again. */
export const showProblem = (error, action) => show(problem(error, action));

export const hideNotice = () => show(null);

/** @param {unknown} error Null withdraws the offer. @param {() => void} action */
export function setRetry(error, action) {
  retry = error ? problem(error, action) : null;
  show(retry && latest?.text === retry.text ? null : latest);
}

byId("dismiss").addEventListener("click", hideNotice);
