// Setting up a game, or a whole evening, from the host's phone.
import { $, art, classes, el, fold, labels, render, t } from "../common.js";
import { EVENING, eveningOf } from "../evening.js";
import { fitAll, snug } from "../fit.js";
import { games, isUnfinished } from "../games.js";
import { chip, noPhoneYet, seatsByUse } from "../people.js";
import { inOrder, likeBefore } from "./arranging.js";
import { answer, busy, latestState, toast } from "./line.js";
import { durations } from "./programme.js";
import { teamEditor } from "./team-editor.js";
import { nameTheTeams } from "./teams.js";

const NEXT_TEAM = "/";
let chosen = {}; // only what the host has touched: the rest follows the box

const eveningCard = () => [art(EVENING), el("div", { class: "name" }, snug(labels.evening), snug(labels.evening_pitch, "help"))];

// On the host's first view, for someone who has never seen the other tabs.
export function showInvitation({ host, facts }, onTaken) {
  const isOffered = Boolean(host) && facts.phase === "choose";
  function onclick() {
    chosen.game = EVENING;
    onTaken();
  }
  render($("invitation"), isOffered, () => isOffered && el("button", { id: "invite-evening", onclick }, eveningCard()));
}

export function showNewGame(state, onStarted) {
  // An evening chooses its own games.
  if (eveningOf(state) && state.facts.phase !== "plan") return render($("new-game"), null, () => null);
  const { names, phones, facts, host } = state;
  const atHand = [facts.joined || [], host.same_players, phones].find((list) => list.some((seat) => seat in names)) || [];
  const players = chosen.players || atHand.filter((seat) => seat in names);
  const wanted = chosen.game || facts.game || state.game;
  const game = games.find(({ name }) => name === wanted); // none for an evening
  const minutes = chosen.minutes || host.durations.find(({ usual }) => usual).minutes;
  const fitting = (game ? game.formats : []).filter(({ buttons }) => buttons.includes(players.length));
  const format = fitting.find(({ name }) => name === chosen.format)
    || fitting.find((each) => each.needs_phones && state.buzzers)
    || fitting.find((each) => each.first_with.includes(players.length))
    || fitting[0];
  const unfinished = isUnfinished(state);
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
    const order = game ? ["start", game.name, format.name] : ["evening", minutes];
    if (!(await answer("host", ...order, ...seats))) return;
    chosen = {};
    onStarted();
    await nameTheTeams(teams.map((team) => [team.seats[0], team.name.trim()]));
  }

  render($("new-game"), [names, phones, inUse, players, wanted, minutes, format, unfinished, teams.map(({ seats }) => seats), host.last_team_names, chosen.picked], () => [
    el("h2", {}, labels.new_game),
    el("div", { class: classes("seats games", games.length <= 4 && "few") },
      option(`game-${EVENING}`, !game, { game: EVENING }, eveningCard()),
      games.map(({ name, title, picture }) => option(`game-${name}`, name === wanted, { game: name }, game && art(picture), snug(title)))),
    !game && [el("p", { class: "help" }, labels.how_long), durations("minutes", host, (each) => each.minutes === minutes, (each) => choose({ minutes: each }))],
    el("p", { class: "help" }, game ? labels.pick_players : labels.pick_people),
    leftOut.length > 1 && el("button", { id: "everyone", onclick: choose({ players: [...players, ...leftOut] }) }, labels.everyone),
    inUse.length > 0 && seatButtons(inUse),
    unused.length > 0 && fold("players-unused", t("unused_seats", { n: unused.length }), seatButtons(unused)),
    fitting.length > 1 && [el("p", { class: "help" }, labels.pick_format), el("div", { class: "seats" }, fitting.map((each) =>
      option(`format-${each.name}`, each === format, { format: each.name, picked: null }, snug(each.title))))],
    format && explained(format, players, state),
    game && !format && el("p", { class: "help" }, t("too_few", { n: Math.min(...game.formats.flatMap((each) => each.buttons)) })),
    teams.length > 0 && teamEditor({ teams, picked: chosen.picked, anySize: format.side_size === 0, names }, choose, onNamed),
    el("button", { id: "start", class: "main sticky", disabled: Boolean(game) && !format, onclick: busy(begin) }, game ? labels.start : labels.propose),
  ]);
}

function teamsFor(players, size, host) {
  if (chosen.teams) return likeBefore(players, size, chosen.teams);
  const earlier = host.last_teams.map((seats, at) => ({ seats, name: host.last_team_names[at] }));
  return size > 0 ? inOrder(players, size, earlier) : likeBefore(players, size, earlier);
}

function explained({ explanation, needs_phones }, players, state) {
  const lacking = needs_phones && noPhoneYet(state, players);
  return [el("p", {}, explanation), lacking && snug(lacking, "caution")];
}
