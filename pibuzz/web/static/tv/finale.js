// The end of a game: a podium, and the scores through the game or what it did to an evening.
import { art, classes, el, labels, last, t } from "../common.js";
import { EVENING, eveningOf } from "../evening.js";
import { fit } from "../fit.js";
import { SMALL_TABLE, chips, hidesItsMembers, look, nameOf } from "../people.js";
import { lead, picture } from "./parts.js";
import { ranking } from "./ranking.js";

// Lines differ by their dashes too: colour is never the only clue.
const DASHES = ["", "14 9", "1 9", "18 8 1 8", "7 9", "28 9", "1 7 1 15", "14 8 6 8", "4 14"];
const PLOT = { width: 480, height: 170, margin: 12 };
const CONFETTI = 36;
const LEADERS = 5; // on the chart of a crowd
const ROOM_FOR_MEMBERS = 60; // characters
const ROOM_FOR_A_TIE = 105; // four of the longest names
const LONG_TIE = 30; // it is given all the height above its step

export function finale(state) {
  const { champions, wins } = state.match;
  const won = champions.length > 0;
  const title = won ? labels.winner : labels.final_scores;
  return {
    wide: true,
    body: el("div", { class: "finale" },
      el("section", {},
        lead(title),
        podium(state, won),
        wins.length > 0 && fit(`${labels.wins} · ${tally(wins)}`, "wins")),
      ofTheEvening(eveningOf(state)) || throughTheGame(state),
      won && confetti()),
  };
}

function ofTheEvening(evening) {
  if (!evening) return null;
  if (evening.played === evening.run.length) return el("section", { class: "panel suspense" }, picture(EVENING), lead(labels.who_has_won));
  return evening.ranking.length > 0 && el("section", { class: "panel" }, ranking(evening.ranking));
}

function throughTheGame({ sides, trail }) {
  const charted = leaders(sides);
  return el("section", { class: "panel" }, fit(labels.chart, "note"), chart(charted, trail), legend(charted, sides.length - charted.length));
}

// Best first, each with its column in the trail.
function leaders(sides) {
  const ranked = sides.map((side, column) => ({ ...side, column })).sort((a, b) => a.rank - b.rank);
  const alone = sides.every((side) => side.buttons.length === 1);
  return ranked.length > (alone ? SMALL_TABLE : LEADERS + 1) ? ranked.slice(0, LEADERS) : ranked;
}

// The three best counts. Many people who share one are only counted.
function tally(wins) {
  const counts = [...new Set(wins.map(([, count]) => count))].slice(0, 3);
  return counts.flatMap((count, place) => {
    const names = wins.filter(([, each]) => each === count).map(([name]) => name);
    return (names.length > (place === 0 ? 3 : 1) ? [t("n_players", { n: names.length })] : names).map((name) => `${name} (${count})`);
  }).join(" · ");
}

// With `latest`, the places above that one have yet to be told.
export const podium = (state, won, latest = 0) => el("ol", { class: classes("podium", !won && "level") }, [1, 2, 3].map((rank) => (rank < latest
  ? el("li", { class: `place-${rank} untold` }, fit("?", "who"), el("div", { class: "step" }, el("b", {}, rank)))
  : step(rank, state, won, rank === latest))));

function step(rank, state, won, isLatest) {
  const here = state.sides.filter((side) => side.rank === rank);
  if (here.length === 0) return null;
  const buttons = here.flatMap((side) => side.buttons);
  const names = here.map((side) => side.name).join(" · ");
  const fits = here.length === 1 || names.length <= ROOM_FOR_A_TIE;
  const isLongTie = here.length > 1 && fits && names.length > LONG_TIE;
  const members = here.length === 1 && hidesItsMembers(here[0]) && buttons.map((button) => nameOf(state, button)).join(", ");
  return el("li", { class: classes(`place-${rank}`, isLongTie && "long-tie", isLatest && "latest-place") },
    rank === 1 && won && art("trophy"),
    chips(buttons, 12),
    fit(fits ? names : t("n_tied", { n: here.length }), "who"),
    members && members.length <= ROOM_FOR_MEMBERS && fit(members, "of-the-team"),
    el("div", { class: "step" }, el("b", {}, rank), fit(here[0].points)));
}

function chart(sides, trail) {
  const scores = trail.flatMap(([, each]) => sides.map(({ column }) => each[column]));
  const low = Math.min(...scores);
  const high = Math.max(...scores, low + 1);
  const { width, height, margin } = PLOT;
  const x = (turn) => margin + ((width - 2 * margin) * turn) / last(trail)[0];
  const y = (score) => height - margin - ((height - 2 * margin) * (score - low)) / (high - low);
  const lines = sides.map((side, at) => {
    const apart = 2 * (at - (sides.length - 1) / 2); // so that level scores do not hide each other
    const points = trail.map(([turn, each]) => `${x(turn)},${y(each[side.column]) + apart}`).join(" ");
    return el("polyline", { class: look(side.buttons[0]), points, "stroke-dasharray": DASHES[at] });
  });
  const rule = (score) => el("line", { x1: 0, x2: width, y1: y(score), y2: y(score) });
  return el("div", { class: "chart", role: "img", "aria-label": labels.chart },
    el("div", { class: "axis" }, fit(high), fit(low)),
    el("svg", { viewBox: `0 0 ${width} ${height}` }, [low, (low + high) / 2, high].map(rule), lines));
}

function legend(sides, rest) {
  return el("ol", { class: classes("legend", sides.length > 5 && "many") }, sides.map((side, at) =>
    el("li", {},
      el("svg", { viewBox: "0 0 50 10" }, el("polyline", { class: look(side.buttons[0]), points: "3,5 47,5", "stroke-dasharray": DASHES[at] })),
      fit(side.name), el("b", {}, side.score))),
  rest > 0 && el("li", { class: "rest" }, t("n_more", { n: rest })));
}

export function confetti() {
  const piece = (_, at) => el("i", {
    class: `p${(at % 9) + 1}`,
    style: { left: `${(at * 37) % 100}%`, "animation-delay": `${((at * 13) % 30) / 10}s` },
  });
  return el("div", { class: "confetti" }, Array.from({ length: CONFETTI }, piece));
}
