// The line that reports a problem, or says what was done and offers the way back.

import { byId, messageOf } from "./dom.js";

/** @typedef {{label: string, action: () => void}} Offer */

/** @param {string} text @param {Offer} [offer] */
export function showNotice(text, offer) {
  Object.assign(byId("notice"), { hidden: false, className: "" });
  byId("notice-text").textContent = text;
  Object.assign(byId("offer"), { hidden: !offer, textContent: offer?.label });
  byId("offer").onclick = () => {
    hideNotice();
    offer?.action();
  };
}

/** @param {unknown} error @param {() => void} [retry] */
export function showProblem(error, retry) {
  showNotice(messageOf(error), retry && { label: "Try again", action: retry });
  byId("notice").className = "problem";
}

export function hideNotice() {
  byId("notice").hidden = true;
}

byId("dismiss").addEventListener("click", hideNotice);
