// Setting up a game from the host's phone.
import { $, art, el, fold, labels, render, t } from "../common.js";
import { fitAll, snug } from "../fit.js";
import { games } from "../games.js";
import { briefly, chip, seatsByUse } from "../people.js";
import { inOrder, likeBefore } from "./arranging.js";
import { answer, busy, latestState, toast } from "./line.js";
import { teamEditor } from "./team-editor.js";
import { nameTheTeams } from "./teams.js";

const NEXT_TEAM = "/";
let chosen = {}; // only what the host has touched: the rest follows the box

export function showNewGame(state, onStarted) {
  const { names, phones, facts, host, match } = state;
  const atHand = [facts.joined || [], host.same_players, phones].find((list) => list.some((seat) => seat in names)) || [];
  const players = chosen.players || atHand.filter((seat) => seat in names);
  const game = games.find(({ name }) => name === (chosen.game || state.game));
  const fitting = game.formats.filter(({ buttons }) => buttons.includes(players.length));
  const format = fitting.find(({ name }) => name === chosen.format)
    || fitting.find((each) => each.needs_phones && state.buzzers)
    || fitting.find((each) => each.first_with.includes(players.length))
    || fitting[0];
  const unfinished = Boolean(match) && match.phase !== "over";
  const teams = format && format.side_size !== 1 ? teamsFor(players, format.side_size, host) : [];
  const [inUse, unused] = seatsByUse(state);
  const leftOut = phones.filter((seat) => seat in names && !players.includes(seat));

  const choose = (choice) => () => {
    Object.assign(chosen, choice);
    showNewGame(latestState(), onStarted);
    fitAll();
  };
  const option = (id, pressed, choice, ...shown) => el("button", { id, "aria-pressed": String(pressed), onclick: choose(choice) }, shown);
  const toggled = (seat) => ({ players: players.includes(seat) ? players.filter((each) => each !== seat) : [...players, seat], picked: null });
  const seatButtons = (seats) => el("div", { class: "seats" }, seats.map((seat) =>
    option(`player-${seat}`, players.includes(seat), toggled(seat), chip(seat), snug(names[seat]))));

  // In place, since building the field again would move the caret.
  function onNamed(at, name) {
    teams[at].name = name;
    chosen.teams = teams;
  }

  async function begin() {
    const given = teams.map(({ name }) => name.trim().toLowerCase()).filter(Boolean);
    if (new Set(given).size < given.length) return toast(labels.same_team_name);
    if (unfinished && !confirm(labels.confirm_start)) return;
    const seats = teams.length > 0 ? teams.flatMap((team) => [NEXT_TEAM, ...team.seats]).slice(1) : players;
    if (!(await answer("host", "start", game.name, format.name, ...seats))) return;
    chosen = {};
    onStarted();
    await nameTheTeams(teams.map((team) => [team.seats[0], team.name.trim()]));
  }

  render($("new-game"), [names, phones, inUse, players, game.name, format, unfinished, teams.map(({ seats }) => seats), host.last_team_names, chosen.picked], () => [
    el("h2", {}, labels.new_game),
    el("div", { class: games.length > 4 ? "seats games" : "seats games few" }, games.map(({ name, title, picture }) =>
      option(`game-${name}`, name === game.name, { game: name }, art(picture), snug(title)))),
    el("p", { class: "help" }, labels.pick_players),
    leftOut.length > 1 && el("button", { id: "everyone", onclick: choose({ players: [...players, ...leftOut] }) }, labels.everyone),
    inUse.length > 0 && seatButtons(inUse),
    unused.length > 0 && fold("players-unused", t("unused_seats", { n: unused.length }), seatButtons(unused)),
    fitting.length > 1 && [el("p", { class: "help" }, labels.pick_format), el("div", { class: "seats" }, fitting.map((each) =>
      option(`format-${each.name}`, each === format, { format: each.name, picked: null }, snug(each.title))))],
    format ? explained(format, players, state) : el("p", { class: "help" }, t("too_few", { n: Math.min(...game.formats.flatMap((each) => each.buttons)) })),
    teams.length > 0 && teamEditor({ teams, picked: chosen.picked, anySize: format.side_size === 0, names }, choose, onNamed),
    el("button", { id: "start", class: "main sticky", disabled: !format, onclick: busy(begin) }, labels.start),
  ]);
}

function teamsFor(players, size, host) {
  if (chosen.teams) return likeBefore(players, size, chosen.teams);
  const earlier = host.last_teams.map((seats, at) => ({ seats, name: host.last_team_names[at] }));
  return size > 0 ? inOrder(players, size, earlier) : likeBefore(players, size, earlier);
}

function explained({ explanation, needs_phones }, players, { names, phones }) {
  const lacking = players.filter((seat) => needs_phones && !phones.includes(seat));
  return [
    el("p", {}, explanation),
    lacking.length > 0 && snug(t("no_phone_yet", { names: briefly(lacking.map((seat) => names[seat]), ", ") }), "caution"),
  ];
}
