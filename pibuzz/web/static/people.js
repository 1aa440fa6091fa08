// How people and teams are named and drawn. A person is known by a tag: their seat, such as "p3",
// or "p3-1" if that seat has since gone to someone else.
import { classes, el, labels, t } from "./common.js";

export const SMALL_TABLE = 9; // with more than this, a page lists only those who matter
const LONGEST_LIST = 3;

// The class that gives their colour.
export const look = (tag) => tag.split("-")[0];
export const nameOf = ({ names, unseated }, tag) => names[tag] || unseated[tag];
export const sideOf = ({ sides }, tag) => sides.find(({ buttons }) => buttons.includes(tag));

export const chip = (tag) =>
  el("span", { class: classes("chip", look(tag), tag !== look(tag) && "unseated"), "aria-hidden": "true" }, look(tag).slice(1));

// At most `most` of them, of which the last may stand for all the rest.
export function chips(tags, most = 3) {
  const shown = tags.length > most ? tags.slice(0, most - 1) : tags;
  const rest = tags.length - shown.length;
  return el("span", { class: "chips" }, shown.map(chip), rest > 0 && el("span", { class: "chip more", "aria-hidden": "true" }, `+${rest}`));
}

// A list of names that stays short, however many they are.
export function briefly(names, between) {
  if (names.length <= LONGEST_LIST) return names.join(between);
  const shown = names.slice(0, LONGEST_LIST - 1);
  return t("and_others", { names: shown.join(between), n: names.length - shown.length });
}

// Whether a side's name leaves out who is in it.
export const hidesItsMembers = ({ team, buttons }) => Boolean(team) || buttons.length > LONGEST_LIST;

// Partners go by their team's name, if it has one or is large.
export function namesOf(state, tags) {
  const side = sideOf(state, tags[0]);
  const areATeam = tags.length > 1 && side && tags.every((tag) => side.buttons.includes(tag));
  return areATeam && hidesItsMembers(side) ? side.name : briefly(tags.map((tag) => nameOf(state, tag)), " + ");
}

// Those of the game, or those that are proposed for it: [{ buttons, team }].
export const teamsOf = ({ teams, team_names, sides }) => (teams ? teams.map((buttons, at) => ({ buttons, team: team_names[at] })) : sides);

// [those to show, those to fold away]. A box with few seats shows them all.
export function seatsByUse({ names, in_use }) {
  const seats = Object.keys(names);
  return seats.length > SMALL_TABLE ? [in_use, seats.filter((seat) => !in_use.includes(seat))] : [seats, []];
}

// The players whose phones have stopped answering, in words.
export function missing({ dropped, names, hosts }) {
  const named = (seat) => (hosts.includes(seat) ? t("hosting", { name: names[seat] }) : names[seat]);
  const players = dropped.filter((seat) => seat in names).map(named);
  return players.length > 0 && t("dropped", { names: briefly(players, ", ") });
}

// Those of these seats that have no phone, in words.
export function noPhoneYet(state, seats) {
  const lacking = seats.filter((seat) => !state.phones.includes(seat));
  return lacking.length > 0 && t("no_phone_yet", { names: briefly(lacking.map((seat) => nameOf(state, seat)), ", ") });
}

// How a phone's request for this seat is agreed to.
export function consent({ party, names, wired, keys, host_has_a_phone, request }, seat) {
  if (seat === "host") return party ? labels.party_host : labels.asks_host;
  if (party) return t(host_has_a_phone && !keys && !(request && request.in_public) ? "party_seat_by_phone" : "party_seat", { name: names[seat] });
  return t(wired.includes(seat) ? "asks_seat" : "asks_unwired", { name: names[seat] });
}
