// The scenes before a game: choosing it, joining it, and how it is played.
import { art, classes, el, labels, last, t } from "../common.js";
import { EVENING } from "../evening.js";
import { fit } from "../fit.js";
import { gameOf, games } from "../games.js";
import { SMALL_TABLE, briefly, chip, chips, nameOf, noPhoneYet } from "../people.js";
import { lineUp } from "./line-up.js";
import { code, headline, lead, note, picture, wifiCode } from "./parts.js";
import { showReach } from "./reach.js";

const isLoopback = (address) => address.startsWith("http://127.");
export const isOpenToPhones = (address) => Boolean(address) && !isLoopback(address);

// Beside the scores there is room for one code. The sign-in window then tells the second step.
function toItsOwnWifi(wifi, address, isLarge) {
  const [name, password, page] = [wifi.name, t("password", { digits: wifi.password }), address.replace("http://", "")]
    .map((text) => fit(text, "address"));
  if (!isLarge) return [wifiCode(wifi), el("figcaption", { class: "wifi" }, fit(labels.scan_wifi), name, password, page)];
  return [
    el("div", { class: "wifi-step" }, fit(labels.wifi_step_1, "topic"), wifiCode(wifi), name, password),
    el("div", { class: "wifi-step" }, fit(labels.wifi_step_2, "topic"), code(address), page),
  ];
}

export function invitation(state, isLarge) {
  const { address, party, wifi } = state;
  showReach(state, isLarge && !wifi && isOpenToPhones(address));
  document.body.classList.toggle("two-steps", Boolean(wifi));
  if (wifi) return toItsOwnWifi(wifi, address, isLarge);
  if (isOpenToPhones(address)) {
    return [code(address), el("figcaption", {}, fit(labels.scan), fit(address.replace("http://", ""), "address"))];
  }
  if (!state.page_is_on) return [art("phone"), el("figcaption", {}, fit(labels.to_let_phones_in))];
  const advice = address && !party ? [fit(labels.no_phones), fit("pibuzz party", "address")] : fit(labels.no_network);
  return [art("phone"), el("figcaption", {}, advice)];
}

function whoIsHere({ names, phones }) {
  const here = Object.keys(names).filter((seat) => phones.includes(seat)).reverse().map((seat) => names[seat]);
  return here.length > 0 && fit(t("here", { names: briefly(here, ", ") }), "note latest");
}

export function choose(state) {
  const offered = state.facts.game;
  const card = (name, ...shown) => el("li", { class: classes(name === EVENING && "evening", name === offered && "chosen") }, shown);
  return {
    body: [
      lead(labels.choose_game),
      el("ul", { class: "games", style: { "--across": Math.ceil(games.length / 2) } },
        games.map(({ name, title, picture: drawn }) => card(name, art(drawn), fit(title))),
        card(EVENING, art(EVENING), fit(labels.evening), fit(labels.evening_hint, "hint"))),
      note(labels[`${offered}_pitch`]),
      state.party && whoIsHere(state),
    ],
  };
}

// A crowd is shown by its numbers alone: two dozen names could not be read from a sofa.
const wall = (seats, isIn) =>
  el("ul", { class: "wall" }, seats.map((seat) => el("li", { class: classes(seat, isIn(seat) && "joined") }, chip(seat))));

export function join({ names, facts: { joined }, phones, in_use, party }) {
  const seats = Object.keys(names);
  const spare = seats.filter((seat) => !in_use.includes(seat)).slice(0, Math.max(0, SMALL_TABLE - in_use.length));
  const listed = seats.filter((seat) => in_use.includes(seat) || spare.includes(seat));
  const cards = () => el("ul", { class: "seats" }, listed.map((seat) =>
    el("li", { class: classes(seat, joined.includes(seat) && "joined") }, chips([seat]), fit(names[seat]), phones.includes(seat) && art("phone"))));
  const latest = joined.length > 0 ? t("latest_in", { name: names[last(joined)], n: joined.length }) : " ";
  return {
    body: [
      lead(labels.who_plays),
      listed.length > SMALL_TABLE ? [wall(listed, (seat) => joined.includes(seat)), fit(latest, "note latest")] : cards(),
      note(party ? labels.party_join : labels.join),
    ],
  };
}

export const formatOf = (state) => gameOf(state).formats.find((each) => each.name === state.facts.format);

export function withoutPhones(state) {
  const lacking = formatOf(state).needs_phones && noPhoneYet(state, state.facts.joined);
  return lacking && fit(lacking, "warning");
}

export function format(state) {
  const { title, explanation } = formatOf(state);
  return { body: [lead(title), note(explanation), state.in_teams ? lineUp(state) : everyone(state), withoutPhones(state)] };
}

function everyone(state) {
  const seats = state.teams.flat();
  if (seats.length > SMALL_TABLE) return wall(seats, () => true);
  return el("ul", { class: classes("teams", seats.length > 4 && "many") }, seats.map((seat) =>
    el("li", { class: classes(state.lamps.includes(seat) && "lit") }, chips([seat]), fit(nameOf(state, seat)))));
}

export const resume = (state) => ({
  body: [
    picture(gameOf(state).picture),
    headline(t("resume_game", { game: state.title })),
    state.screen.title !== "" && note(state.screen.text),
  ],
});
