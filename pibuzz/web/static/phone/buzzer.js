// The phone as a buzzer. A slap is timed at the touch, and the box allows for its journey.
import { $, classes, el, labels, render, show, t } from "../common.js";
import { cueFor } from "../cue.js";
import { fit } from "../fit.js";
import { hasNoBuzzer, pageOf } from "../games.js";
import { chip, sideOf } from "../people.js";
import { isChoosing, isViewing } from "./actions.js";
import { isOutside } from "./choices.js";
import { isAskedWho } from "./for-others.js";
import { deliver } from "./line.js";
import { isEarly } from "./turn.js";

// Drumming must not reach the box's limit on messages, which would cut this phone off.
const SLAPS_A_SECOND = 6;
const SLAPS_IN_A_BURST = 15;
let allowance = SLAPS_IN_A_BURST;
let lastSlap = 0;

async function slap(seat, node, at) {
  allowance = Math.min(SLAPS_IN_A_BURST, allowance + (Math.max(0, at - lastSlap) * SLAPS_A_SECOND) / 1000);
  lastSlap = at;
  if (allowance < 1) return;
  allowance -= 1;
  node.dataset.sent = "";
  await deliver({ type: "slap", seat, at }, true);
  delete node.dataset.sent;
}

function buzzer(seat, name) {
  let touched = false;
  const shownName = fit(name, "name");
  shownName.setAttribute("aria-hidden", "true"); // a screen reader has it already
  const node = el("button", {
    id: `buzz-${seat}`,
    onpointerdown(event) {
      touched = true;
      slap(seat, node, event.timeStamp);
    },
    onpointercancel: () => (touched = false),
    onkeydown: () => (touched = false),
    onclick(event) {
      if (!touched) slap(seat, node, event.timeStamp); // from a keyboard or a screen reader
      touched = false;
    },
    oncontextmenu: (event) => event.preventDefault(),
  }, el("span", { class: "unseen" }, t("buzz", { name })), chip(seat), shownName,
  el("div", { class: "team" }), el("div", { class: "says" }), el("div"));
  return node;
}

// What the buzzer invites its player to do, if anything.
function invitation(state, seat) {
  const { facts, lamps, phoneless, request } = state;
  if (state.vote) return lamps.includes(seat) && labels[`buzz_${state.vote.round}`];
  if (facts.phase === "menu" && state.menu && state.menu.open) return lamps.includes(seat) && labels.buzz_now;
  if (["menu", "resume", "over", "choose"].includes(facts.phase) || phoneless || (request && request.seat === seat)) return null;
  if (facts.joined) return facts.joined.includes(seat) ? labels.buzz_in : labels.buzz_join;
  const { buzzer: own } = pageOf(state);
  return (own && own(state, seat)) || (lamps.includes(seat) && labels.buzz_now);
}

export function showBuzzers(state) {
  const { names, lamps } = state;
  // On the host's phone, the menu, the plan and the list of players need its room.
  const isPlanning = (seat) => state.host && state.facts.phase === "plan" && state.facts.joined.includes(seat);
  const isInTheWay = (seat) => isChoosing(state) || isPlanning(seat) || (isViewing(state) && lamps.length === 0) || (isAskedWho(state) && !lamps.includes(seat));
  const isOfUse = (seat) => state.facts.phase !== "finale" && !isOutside(state, seat) && !isInTheWay(seat);
  const seats = state.buzzers && !hasNoBuzzer(state) ? Object.keys(state.seats).filter(isOfUse) : [];
  $("play").classList.toggle("no-buzzer", hasNoBuzzer(state));
  const idle = state.paused && !state.vote && labels.paused;
  render($("buzzers"), seats.map((seat) => [seat, names[seat]]), () => seats.map((seat) => buzzer(seat, names[seat])));
  for (const seat of seats) {
    const node = $(`buzz-${seat}`);
    const invited = invitation(state, seat);
    const early = isEarly(state, seat) && labels.too_early;
    node.className = classes("buzzer", seat, invited && "lit", early && "early");
    const { out, team } = sideOf(state, seat) || {};
    show(node.querySelector(".team"), team && fit(team));
    const won = state.facts.phase === "over" && state.match.champions.includes(seat) && labels.winner;
    show(node.querySelector(".says"), fit(invited || early || idle || won || (out ? labels.out : labels.buzz_wait)));
    show(node.lastChild, cueFor(state, seat));
  }
}
