// The phone: what is happening at the top, a view in the middle, and the main action under the thumb.
import { $, el, labels, render, show, t } from "../common.js";
import { fit, fitAll } from "../fit.js";
import { pageOf, summary } from "../games.js";
import { SMALL_TABLE, briefly, consent } from "../people.js";
import { guardTaps } from "../taps.js";
import { isViewing, showMenu, showThisGame } from "./actions.js";
import { stayAwake } from "./awake.js";
import "./backup.js";
import { showBuzzers } from "./buzzer.js";
import { isCalledOn, showChoices } from "./choices.js";
import { showDecks } from "./decks.js";
import { showDock } from "./dock.js";
import { showDoubt } from "./doubts.js";
import { showDropped } from "./dropped.js";
import { eveningNow, showEvening, standingsOf } from "./evening.js";
import "./focus.js";
import { applicants, isAskedWho, showApplicants, showPressFor } from "./for-others.js";
import { followHistory } from "./history.js";
import { hasAKeepsake, showKeepsake } from "./keepsake.js";
import { answer, busy, remembered, start } from "./line.js";
import { showNames } from "./names.js";
import { showInvitation, showNewGame } from "./new-game.js";
import { showProgramme } from "./programme.js";
import { showRoster } from "./roster.js";
import { showRules } from "./rules.js";
import { showScores, showWins } from "./scores.js";
import { mayAgree, showSeats } from "./seats.js";
import { showSets } from "./sets.js";
import { showTeams } from "./teams.js";
import { vibrateForTurns } from "./turn.js";

const TABS = { play: "tab_play", standings: "scores", players: "tab_players", games: "tab_game", settings: "tab_settings" };
const SEAT_LISTS = ["names-fold", "roster-fold", "free-fold"];
const STANDINGS = ["scores", "keepsake", "ranking", "wins"];
const ROOM_FOR_WINNERS = 60; // characters

let state;
let tab = "play";

start(guardTaps((latest) => {
  // What cannot wait is on the first tab.
  const calls = (each) => [
    each.asking, each.rack, isCalledOn(each), mayAgree(each), each.buzzers && each.match,
    each.vote, isViewing(each), isAskedWho(each), applicants(each).length,
    each.facts.phase === "plan", each.facts.phase === "finale",
  ];
  if (state && calls(latest).some((now, at) => now && !calls(state)[at])) tab = "play";
  // With many seats, each list of them starts folded.
  const isCrowded = (each) => Object.keys(each.names).length > SMALL_TABLE;
  if (!state || isCrowded(state) !== isCrowded(latest)) for (const id of SEAT_LISTS) $(id).open = !isCrowded(latest);
  state = latest;
  vibrateForTurns(state);
  stayAwake(state);
  redraw();
}));

// What was folded away could not be measured.
$("views").addEventListener("toggle", () => fitAll(), true);

function redraw() {
  draw();
  fitAll();
}

function open(name) {
  tab = name;
  $("views").scrollTop = 0;
  redraw();
}

function draw() {
  const { host, seats } = state;
  const seated = Object.keys(seats).length > 0 || Boolean(host);
  // A buzzer fills the first view, and the scores then have one of their own.
  const buzzes = state.buzzers && Object.keys(seats).length > 0 && state.facts.phase !== "finale";
  const hasStandings = hasAKeepsake(state) || [state.sides, state.wins, standingsOf(state)].some((each) => each.length > 0);
  const offered = { play: true, standings: buzzes && hasStandings, players: seated, games: host, settings: host };
  const tabs = Object.keys(TABS).filter((name) => offered[name]);
  const scoresView = $(buzzes ? "standings" : "play");
  if ($("scores").parentNode !== scoresView) scoresView.append(...STANDINGS.map($));
  if (!tabs.includes(tab)) tab = "play";
  const { hand: handOf } = pageOf(state);
  const hand = seated && handOf ? handOf(state, { answer, busy, redraw, remembered }) : null;
  const takenOver = Boolean(hand && hand.takesOver);
  const shown = takenOver ? "play" : tab;
  document.body.classList.toggle("taken-over", takenOver);
  for (const name of Object.keys(TABS)) $(name).hidden = name !== shown;
  render($("tabs"), [tabs, tab], () => tabs.length > 1 && tabs.map((name) =>
    el("button", { id: `tab-${name}`, "aria-current": name === tab && "page", onclick: () => open(name) }, labels[TABS[name]])));

  showNow();
  showDoubt(state);
  showSeats(state);
  showDropped(state);
  showApplicants(state);
  showMenu(state);
  showPressFor(state);
  render($("hand"), hand && hand.data, () => hand && hand.build());
  showBuzzers(state);
  showChoices(state);
  showScores(state);
  showWins(state);
  showEvening(state);
  showProgramme(state);
  showKeepsake(state);
  showInvitation(state, () => open("games"));
  $("play").classList.toggle("two-halves", !takenOver && sharesItsView($("buzzers")));
  showDock(state, shown === "play");
  showTeams(state);
  showNames(state);
  showRoster(state);
  if (!host) return;
  showThisGame(state);
  showNewGame(state, () => open("play"));
  followHistory(state, shown === "games");
  showRules(host.rules);
  showSets(host.sets);
  showDecks(host.deck);
}

// A row of choices is low enough to stay above the buzzer, even on a phone's side.
const sharesItsView = (buzzers) =>
  !buzzers.hidden && [...$("play").children].some((part) => !part.hidden && part !== buzzers && part !== $("choices"));

// This phone's own player comes first, so as never to be one of the "others".
function namesOfWinners(winners) {
  const isMine = ({ buttons }) => Number(buttons.some((seat) => seat in state.seats));
  const names = [...winners].sort((a, b) => isMine(b) - isMine(a)).map((side) => side.name);
  const all = names.join(" · ");
  return all.length <= ROOM_FOR_WINNERS ? all : briefly(names, " · ");
}

function now() {
  const { request, phoneless, names, screen, facts, match } = state;
  if (request) return { figure: request.code, title: labels.phone_asks, text: consent(state, request.seat) };
  if (state.vote) return { title: screen.title, text: screen.text };
  if (phoneless) return { title: state.title, text: state.stranded ? screen.text : t("phoneless", { name: names[phoneless] }) };
  if (eveningNow(state)) return eveningNow(state);
  if (facts.phase === "over") {
    const winners = state.sides.filter((side) => match.champions.includes(side.buttons[0]));
    const title = winners.length > 0 ? labels.winner : state.title;
    return { title, text: winners.length > 0 ? namesOfWinners(winners) : labels.final_scores };
  }
  if (facts.phase === "resume") return { text: t("resume_game", { game: state.title }) };
  if (["join", "format"].includes(facts.phase)) return { title: state.title, text: screen.title };
  const told = summary(state);
  if (state.paused) return { figure: told.figure, title: told.title, text: labels.paused };
  return state.menu && !state.menu.open ? { title: state.title, text: labels.in_the_menu } : told;
}

function showNow() {
  const { figure, title, text, count } = now();
  show($("now"), figure && el("b", {}, figure), el("div", {}, title && fit(title, "title"), fit(text || state.title, "text")));
  const { clock } = state.screen;
  show($("clock"), count || (clock && t("seconds", { n: clock[0] })));
}
