// A whole evening as a player has it: their stars, their team, the ranking, and the finale so far.
import { $, art, classes, el, labels, last, render, show, t } from "../common.js";
import { eveningOf, gain, named, stars } from "../evening.js";
import { snug } from "../fit.js";
import { chip, nameOf, teamsOf } from "../people.js";

export const standingsOf = (state) => (eveningOf(state) ? state.evening.ranking : []);

// For the header: { title, text }, unless a game has something to say.
export function eveningNow(state) {
  const { evening, facts: { phase }, title, match } = state;
  if (!eveningOf(state) || match) return null;
  if (phase === "finale") {
    const { title: told, people } = last(evening.finale);
    return people.length > 0 ? { title: told, text: people.length > 2 ? t("n_players", { n: people.length }) : named(people) } : { title, text: told };
  }
  return { plan: { title, text: evening.duration }, format: { title: evening.number, text: title }, resume: { text: labels.resume_evening } }[phase];
}

export function showEvening(state) {
  const { evening, facts: { phase }, seats } = state;
  const standings = standingsOf(state);
  const isBetweenGames = eveningOf(state) && ["format", "over"].includes(phase);
  show($("mine"), isBetweenGames && Object.keys(seats).map((seat) => [myStanding(seat, standings), myTeam(seat, state)]));
  show($("told"), phase === "finale" && !evening.is_all_told && [...evening.finale].reverse().map(moment));
  render($("ranking"), [standings, Object.keys(seats)], () => standings.length > 0 && [
    el("h2", {}, labels.the_ranking),
    el("ol", { class: "list" }, standings.map((each) => el("li", { class: classes(each.seat in seats && "hand", each.away && "away") },
      el("span", { class: "rank" }, each.rank), chip(each.seat), snug(each.name, "name"), gain(each), stars(each.stars)))),
  ]);
}

function myStanding(seat, standings) {
  const mine = standings.find((each) => each.seat === seat);
  return mine && el("div", { class: "named" }, chip(seat), snug(t("my_rank", { rank: mine.rank, n: standings.length }), "name"), gain(mine), stars(mine.stars));
}

function myTeam(seat, state) {
  const team = state.facts.phase === "format" && state.in_teams && teamsOf(state).find(({ buttons }) => buttons.includes(seat));
  const partners = team ? team.buttons.filter((each) => each !== seat) : [];
  return partners.length > 0 && el("div", { class: "partners" },
    el("small", {}, labels.you_play_with),
    partners.map((each) => el("div", { class: "named" }, chip(each), snug(nameOf(state, each), "name"))));
}

const moment = ({ title, people, detail, picture }) => el("li", { class: "card" },
  el("div", { class: "named" }, art(picture), el("div", { class: "name" }, snug(title, "caution"), snug(named(people)), snug(detail, "help"))));
