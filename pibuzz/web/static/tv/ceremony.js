// The end of a whole evening: each award, each place from the third up, and then all of it together.
import { art, classes, el, labels, last } from "../common.js";
import { awardsOf, lines, named, placesOf, tagsOf } from "../evening.js";
import { fit } from "../fit.js";
import { chips } from "../people.js";
import { confetti, podium } from "./finale.js";
import { column, headline, picture, row } from "./parts.js";
import { ranking } from "./ranking.js";

const WINNER_ALONE_MS = 9000;
const MOST_CHIPS = 12;
const BESIDE_THE_PODIUM = { room: 7, leaders: 3 };

let wasUntold = false;
let winnersTimer = null;

// The winner has the screen for a while, but only for a room that has just been told.
export function followTheCeremony({ facts, evening }, redraw) {
  const isOn = facts.phase === "finale";
  const isAllTold = isOn && evening.is_all_told;
  if (isAllTold && wasUntold) {
    winnersTimer = setTimeout(() => {
      winnersTimer = null;
      redraw();
    }, WINNER_ALONE_MS);
  } else if (!isAllTold) {
    clearTimeout(winnersTimer);
    winnersTimer = null;
  }
  wasUntold = isOn && !isAllTold;
}

export function ceremony(state) {
  const { evening } = state;
  const moment = last(evening.finale);
  const scene = (...parts) => ({ wide: true, step: evening.finale.length, body: el("div", { class: "ceremony" }, parts) });
  if (evening.is_all_told && !winnersTimer) return { ...scene(together(state), awards(evening)), step: "together" };
  if (moment.rank === 1) {
    const flood = moment.people.length === 1 && moment.people[0].seat;
    return { ...scene(row(picture("trophy", "huge"), spotlight(moment)), confetti()), flood };
  }
  if (moment.rank) return scene(row(steps(state), spotlight(moment)));
  if (moment.people.length > 0) return scene(row(picture(moment.picture, "huge"), spotlight(moment)));
  return scene(column(picture(moment.picture, "huge"), headline(moment.title)));
}

const spotlight = ({ title, people, detail }) => el("div", { class: "column spotlight" },
  fit(title, "title"), chips(tagsOf(people), MOST_CHIPS), el("div", { class: "names" }, lines(people).map((each) => fit(each))), fit(detail, "detail"));

// The steps above the latest stand empty, whether or not a tie leaves anyone for them.
function steps(state) {
  const places = placesOf(state.evening);
  const sides = places.flatMap(({ people, rank, detail }) => people.map(({ seat, name }) => ({ buttons: [seat], name, rank, points: detail })));
  return podium({ ...state, sides }, true, last(places).rank);
}

function together(state) {
  const others = state.evening.ranking.filter(({ rank }) => rank > 3);
  const { room, leaders } = BESIDE_THE_PODIUM;
  return el("div", { class: classes("row together", awardsOf(state.evening).length > 0 && "low") },
    steps(state), others.length > 0 && el("div", { class: "panel" }, ranking(others, room, leaders)));
}

function awards(evening) {
  const card = ({ title, people, detail, picture: drawn }) => el("li", {},
    el("div", { class: "title" }, art(drawn), fit(title)),
    people.length > 2 ? chips(tagsOf(people), MOST_CHIPS) : fit(named(people), "names"),
    fit(detail, "detail"));
  const cards = awardsOf(evening).map(card);
  return cards.length > 0 && el("ul", { class: "awards", "aria-label": labels.awards }, cards);
}
