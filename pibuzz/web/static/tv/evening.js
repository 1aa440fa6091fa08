// The scenes of a whole evening between its games: the plan, the next game, and picking it up again.
import { classes, el, labels, t } from "../common.js";
import { EVENING, slotPicture } from "../evening.js";
import { fit } from "../fit.js";
import { gameOf } from "../games.js";
import { SMALL_TABLE, chip } from "../people.js";
import { lineUp } from "./line-up.js";
import { formatOf, isOpenToPhones, withoutPhones } from "./lobby.js";
import { column, headline, lead, note, picture, strip } from "./parts.js";

const IN_A_ROW = 5;
const IN_THE_PLAN = 18;

function slots({ run, played }, isUnderWay) {
  return run.map((slot, at) => el("li", { class: classes(at < played && "played", isUnderWay && at === played && "next") },
    el("span", { class: "number" }, at + 1), slotPicture(slot, at < played), fit(slot.title)));
}

function grid(cards) {
  const rows = Math.min(3, Math.ceil(cards.length / IN_A_ROW));
  return el("ol", { class: `run in-${rows}`, style: { "--across": Math.ceil(cards.length / rows) } }, cards);
}

function aroundTheNext(evening) {
  const first = Math.max(0, Math.min(evening.played - 2, evening.run.length - IN_A_ROW));
  return grid(slots(evening, true).slice(first, first + IN_A_ROW));
}

const whoIsIn = ({ facts: { joined } }) => el("div", { class: classes("who-is-in", joined.length > SMALL_TABLE && "many") }, joined.map(chip));

function howToComeIn({ party, buzzers, address }) {
  const byPhone = party || (buzzers && isOpenToPhones(address));
  return fit(byPhone ? labels.late_by_phone : labels.late_by_button, "aside");
}

export function plan(state) {
  const cards = slots(state.evening);
  const skipped = cards.length > IN_THE_PLAN ? cards.length - IN_THE_PLAN + 1 : 0;
  if (skipped) cards.splice(IN_THE_PLAN - 2, skipped, el("li", { class: "rest" }, fit(t("n_more", { n: skipped }))));
  return { body: [lead(state.evening.duration), grid(cards), whoIsIn(state), fit(labels.how_stars_come, "aside")] };
}

export function nextGame(state) {
  const { evening } = state;
  const about = `${formatOf(state).explanation} ${t("about_minutes", { n: evening.minutes_of_the_next })}`;
  return {
    progress: evening.number,
    body: [
      el("div", { class: classes("next-game", state.in_teams && "low") },
        strip(picture(gameOf(state).picture), column(headline(state.title), note(about)))),
      state.in_teams ? lineUp(state) : [aroundTheNext(evening), whoIsIn(state)],
      withoutPhones(state) || howToComeIn(state),
    ],
  };
}

export const resumeTheEvening = ({ evening }) => ({
  progress: evening.number,
  body: [strip(picture(EVENING, "medium"), column(headline(labels.resume_evening))), aroundTheNext(evening)],
});
