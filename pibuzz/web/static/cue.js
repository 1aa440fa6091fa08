// Shows a game's cue at the same instant on every page: see docs/new-game.md.
// It is drawn ahead and only uncovered, so that neither the network nor the layout delays it.
import { el } from "./common.js";
import { pageOf } from "./games.js";

let timer;

// For the TV, or for a seat's buzzer.
export function cueFor(state, seat) {
  const { cue } = pageOf(state);
  const drawn = cue && "cue_at" in state && cue(state, seat);
  return drawn && el("div", { class: "cue", "aria-hidden": "true" }, drawn);
}

// The box gives `cue_at` on this page's own clock.
export function followTheCue({ cue_at = Infinity }) {
  const left = cue_at - performance.now();
  clearTimeout(timer);
  document.body.classList.toggle("cued", left <= 0);
  if (left > 0 && left < Infinity) timer = setTimeout(() => document.body.classList.add("cued"), Math.ceil(left));
}
