// What the host does for other people: letting them in, and pressing for those who cannot.
import { $, el, fold, labels, render, t } from "../common.js";
import { snug } from "../fit.js";
import { isUnfinished, pageOf } from "../games.js";
import { chip } from "../people.js";
import { answer, busy, command } from "./line.js";

export const applicants = ({ host, joining }) => (host ? joining.filter(({ agreed }) => !agreed).map(({ seat }) => seat) : []);

// Only those whose phones have gone have anything to press.
const isStuck = ({ host, dropped }) => host.press_for.every((seat) => dropped.includes(seat));

export function isAskedWho(state) {
  const { asksWho } = pageOf(state);
  const seats = state.host ? state.host.press_for : [];
  return seats.length > 0 && (Boolean(asksWho && asksWho(state)) || isStuck(state));
}

// One at a time, so that a crowd at the door does not bury the game.
export function showApplicants(state) {
  const [seat, ...others] = applicants(state);
  const name = state.names[seat];
  render($("applicant"), [seat, name, others.length], () => seat && [
    el("div", { class: "named" }, chip(seat), snug(t("asks_to_join", { name }), "name"), others.length > 0 && el("small", {}, `+${others.length}`)),
    el("div", { class: "pair" }, ["admit", "decline"].map((verb) =>
      el("button", { id: `${verb}-${seat}`, class: verb === "admit" && "main", onclick: busy(() => command("host", verb, seat)) }, labels[verb]))),
  ]);
}

export function showPressFor(state) {
  const { host, names, menu } = state;
  const seats = host ? host.press_for : [];
  const urgent = isAskedWho(state);
  // The fold stays for a whole game, or the buzzer below it would move at each phase.
  const offered = Boolean(host) && (seats.length > 0 || (isUnfinished(state) && !menu));
  const buttons = () => el("div", { class: "seats many" }, seats.map((seat) =>
    el("button", { id: `press-${seat}`, onclick: busy(() => answer("host", "press", seat)) }, chip(seat), snug(names[seat]))));
  const title = urgent && isStuck(state) ? labels.press_for : labels.name_who;
  render($("press-for"), [seats, names, urgent, offered, title], () => offered && (urgent
    ? el("div", { class: "card" }, el("h2", {}, title), buttons())
    : fold("press-fold", labels.press_for, seats.length > 0 ? buttons() : el("p", { class: "help" }, labels.press_for_nobody))));
}
