// The scores, which the host can correct, and the evening's wins.
import { $, classes, el, labels, render, t } from "../common.js";
import { eveningOf } from "../evening.js";
import { snug } from "../fit.js";
import { chip, chips, hidesItsMembers, nameOf } from "../people.js";
import { answer, busy } from "./line.js";

const MOST_NAMED = 4;

// A large team's members go by their numbers, so that the next team's score stays in view.
function membersOf(side, state) {
  if (!hidesItsMembers(side)) return null;
  const { buttons } = side;
  return buttons.length > MOST_NAMED ? el("div", { class: "members" }, buttons.map(chip)) : snug(buttons.map((each) => nameOf(state, each)).join(", "), "help");
}

export function showScores(state) {
  const { sides, host, names } = state;
  const step = host && host.may_correct ? host.step : 0;
  render($("scores"), [sides, names, step], () => sides.length > 0 && el("div", { class: "card" },
    el("h2", {}, labels.scores),
    el("ol", { class: "list" }, sides.map((side) => row(side, membersOf(side, state), step)))));
}

export function showWins(state) {
  const wins = eveningOf(state) ? [] : state.wins; // its ranking takes their place
  render($("wins"), wins, () => wins.length > 0 && [
    el("h2", {}, labels.wins),
    el("ol", { class: "list" }, wins.map(([name, count]) => el("li", {}, snug(name, "name"), el("b", {}, count)))),
  ]);
}

function row({ buttons, name, score, hand, out }, members, step) {
  const corrector = (verb, points, shown) => step > 0 && el("button", {
    id: `${verb}-${buttons[0]}`,
    class: "square",
    "aria-label": t(verb, { n: step, name }),
    onclick: busy(() => answer("host", "correct", buttons[0], points)),
  }, shown);
  return el("li", { class: classes(hand && "hand", out && "out") },
    !members && chips(buttons), snug(name, "name"), corrector("take", -step, `−${step}`), el("b", {}, score), corrector("add", step, `+${step}`), members);
}
