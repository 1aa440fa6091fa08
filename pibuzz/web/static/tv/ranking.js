// An evening's ranking. Past its leaders, a crowd goes by its numbers, so that everyone is on it.
import { classes, el, labels } from "../common.js";
import { gain, stars } from "../evening.js";
import { fit } from "../fit.js";
import { SMALL_TABLE, chip } from "../people.js";

const LEADERS = 5;

// `room` is how many rows fit, and `leaders` how many are left beside a crowd.
export function ranking(standings, room = SMALL_TABLE, leaders = LEADERS) {
  const inRows = standings.length > room ? leaders : room;
  const marks = ({ rank, away }) => classes(rank === 1 && "first", away && "away");
  const row = (each) => el("li", { class: marks(each) },
    el("span", { class: "rank" }, each.rank), chip(each.seat), fit(each.name), gain(each), stars(each.stars));
  const brief = (each) => el("li", { class: marks(each) }, chip(each.seat), el("b", {}, each.stars));
  return el("div", { class: "ranking" },
    fit(labels.the_ranking, "topic"),
    el("ol", { class: "leaders" }, standings.slice(0, inRows).map(row)),
    standings.length > inRows && el("ol", { class: "crowd" }, standings.slice(inRows).map(brief)));
}
