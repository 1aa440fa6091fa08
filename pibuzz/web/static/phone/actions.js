// The box's menu on the host's phone: its items, and the view that one of them has opened.
import { $, el, fold, labels, render, t } from "../common.js";
import { eveningOf } from "../evening.js";
import { snug } from "../fit.js";
import { isUnfinished } from "../games.js";
import { code } from "../tv/parts.js";
import { answer, busy } from "./line.js";

export const isAboutTheEvening = ({ group }) => group === labels.the_evening;

// `place` keeps apart the ids of two lists.
export const offer = ({ key, label, detail, grave }, place) => el("button", {
  id: `${place}-${key}`,
  onclick: busy(() => (!grave || confirm(t("confirm_action", { question: label }))) && answer("host", "act", key)),
}, snug(label), detail && el("small", {}, snug(detail)));

function listed(actions, place) {
  const within = (title) => actions.filter(({ group }) => group === title).map((each) => offer(each, place));
  const groups = [...new Set(actions.map(({ group }) => group).filter(Boolean))];
  return [within(""), groups.map((title) => fold(`${place}-${title.replace(/\s/g, "-")}`, title, el("div", { class: "stack" }, within(title))))];
}

export function showThisGame(state) {
  const { host: { redo }, match } = state;
  const actions = state.host.actions.filter((each) => !(eveningOf(state) && isAboutTheEvening(each)));
  const [first, second] = (isUnfinished(state) ? ["this-game", "new-game"] : ["new-game", "this-game"]).map($);
  if (first.nextElementSibling !== second) first.after(second);
  render($("this-game"), [actions, redo, Boolean(match)], () => [
    el("h2", {}, match ? labels.this_game : labels.menu),
    redo && el("button", { id: "redo-here", onclick: busy(() => answer("host", "redo")) }, snug(`${labels.redo} ${redo}`)),
    listed(actions, "act"),
  ]);
}

export const isChoosing = ({ host, menu, vote, request }) => Boolean(host && menu) && !menu.open && !vote && !request;
export const isViewing = ({ host, menu, vote, request }) => Boolean(host && menu) && menu.open && !vote && !request;

export function showMenu(state) {
  const actions = isChoosing(state) && state.host.actions;
  render($("offers"), actions, () => actions && listed(actions, "offer"));
  const shown = isViewing(state) && viewOf(state);
  render($("view"), shown, () => shown && [
    shown.title && snug(shown.title, "heading"),
    shown.address && code(shown.address),
    shown.lines.map((line) => snug(line)),
    shown.rows.length > 0 && el("ul", { class: "list" }, shown.rows.map(([name, value, marked]) =>
      el("li", { class: marked && "hand" }, snug(name, "name"), value && el("b", {}, value)))),
  ]);
}

function viewOf({ screen, facts, sides, address, wifi }) {
  const network = screen.qr_joins_wifi ? [wifi.name, t("password", { digits: wifi.password })] : [];
  return {
    title: screen.title,
    address: screen.qr && !screen.qr_joins_wifi && address,
    lines: [...new Set([screen.letter || screen.count, screen.text, ...network, screen.note].filter(Boolean))],
    rows: facts.item === "scores" ? sides.map(({ name, score }) => [name, String(score)]) : screen.rows,
  };
}
