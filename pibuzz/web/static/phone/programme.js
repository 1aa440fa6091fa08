// An evening's run of games. The host can swap any that has yet to begin.
import { $, el, labels, render, t } from "../common.js";
import { eveningOf, named, slotPicture } from "../evening.js";
import { snug } from "../fit.js";
import { games, isUnfinished } from "../games.js";
import { isAboutTheEvening, offer } from "./actions.js";
import { answer, busy } from "./line.js";

// `onChosen` makes the handler for a number of minutes.
export const durations = (id, { durations: all }, isChosen, onChosen) => el("div", { class: "seats" }, all.map((each) =>
  el("button", { id: `${id}-${each.minutes}`, "aria-pressed": String(isChosen(each)), onclick: onChosen(each.minutes) }, snug(each.label))));

// While it is only proposed, everyone sees it. From then on it is among the host's controls.
export function showProgramme(state) {
  const { host, facts } = state;
  const { run, played, playable, duration, minutes_left } = eveningOf(state) || {};
  const isProposed = facts.phase === "plan";
  const firstOpen = host ? played + Number(isUnfinished(state)) : Infinity;
  const list = (id) => el("ol", { class: "list run" }, run.map((slot, at) => el("li", {},
    el("div", { class: "slot" }, slotPicture(slot, at < played)),
    at >= firstOpen ? chooser(`${id}-${at + 1}`, at + 1, slot, playable) : withItsWinners(slot))));
  const data = [run, played, playable, firstOpen, duration];

  const replan = (minutes) => busy(() => answer("host", "evening", minutes, ...facts.joined));
  render($("plan"), [data, isProposed, facts.joined], () => isProposed && [
    snug(host ? labels.swap_help : labels.how_stars_come, "help"),
    list("plan"),
    host && durations("replan", host, ({ label }) => label === duration, replan),
  ]);

  const isRun = Boolean(host && run) && !isProposed;
  const actions = isRun && host.actions.filter(isAboutTheEvening);
  render($("this-evening"), [data, actions], () => isRun && [
    el("h2", {}, labels.the_evening),
    el("p", { id: "time-left", class: "help" }),
    el("div", { class: "seats" }, actions.map((each) => offer(each, "act"))),
    list("run"),
  ]);
  // Apart from the rest, since building it again would close a list that the host has open.
  if (isRun) $("time-left").textContent = played < run.length ? t("minutes_left", { n: minutes_left }) : "";
}

const withItsWinners = ({ title, winners }) => el("div", { class: "name" }, snug(title), winners.length > 0 && snug(named(winners), "help"));

function chooser(id, place, { game }, playable) {
  async function onchange({ target }) {
    if (!(await answer("host", "plan", place, target.value))) target.value = game;
  }
  const offered = games.filter(({ name }) => name === game || playable.includes(name));
  return el("select", { id, "aria-label": t("game_n", { n: place }), onchange },
    offered.map(({ name, title }) => el("option", { value: name, selected: name === game }, title)));
}
