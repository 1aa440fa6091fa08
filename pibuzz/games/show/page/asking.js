// On the TV: from the choice of a set to the table's verdict.
import {
  art, column, el, fit, labels, lead, marquee, medallion, note, picture, players, row, strip, t, tags, timer,
} from "/static/kit.js";
import { ART, bulk, hasAJudge, hasGoneBy, kindOf, progress, stillIn, wording } from "./asked.js";
import { exhibit, prepareThePicture } from "./exhibit.js";
import { answerCard, badges, beside, questionCard, recalled, tiles } from "./pieces.js";

export const pick = ({ screen }) => [
  lead(labels.show_which_set),
  row(picture("question"), column(marquee(screen.text))),
  note(screen.note),
];

export function intro({ facts, match, play }) {
  const { round, topic, points, opens_a_round } = play;
  const title = (opens_a_round && round) || topic || round || progress({ facts, match, play });
  const isLast = facts.turn === play.length && !match.practice && !match.sudden_death;
  const news = (opens_a_round && labels.show_new_round) || (isLast && labels.show_last);
  const medium = (play.has_picture && "photo") || (play.has_sound && "record");
  if (play.has_picture) prepareThePicture();
  return [
    news && fit(news, "lead show-news"),
    row(medallion(facts.turn, "revealed show-number"), column(marquee(title))),
    note([round, topic].find((each) => each && each !== title)),
    el("div", { class: "show-kind" },
      medium && art(medium), art(ART[play.kind]), fit(kindOf(play)), points !== 1 && el("b", {}, t("show_points", { n: points }))),
  ];
}

// The clock takes the picture's place, so that nothing moves when it starts.
const dial = (state) => el("div", { class: "show-dial" }, timer(state) || art(ART[state.play.kind]));
const whoHasAnswered = (state) => badges(stillIn(state), (tag) => state.play.answered.includes(tag));
const footer = (text, ...more) => el("div", { class: "show-footer" }, fit(text), more);
const call = (state, text, ...more) => el("div", { class: "show-call" }, dial(state), el("div", {}, fit(text), more));

function posed(state, ...below) {
  const shown = exhibit(state);
  const text = wording(state.play);
  const isBillboard = !shown && state.play.kind === "open" && bulk(text) !== "show-endless";
  return beside(shown, `show-posed ${bulk(text)}`, isBillboard ? marquee(text) : questionCard(state), below);
}

export const open = (state) => posed(state, call(state, labels.show_open, whoIsOut(state)));

const whoIsOut = ({ facts: { out } }) => out.length > 0 && el("div", { class: "show-out" }, el("b", {}, labels.out), badges(out));

export const guessing = (state) => posed(state, call(state, labels.show_type, whoHasAnswered(state)));

export function choosing(state) {
  const { play } = state;
  const dress = (_, place) => ({
    look: (place === play.up && "up") || (place === play.being_read && "read") || (hasGoneBy(play, place) && "faded") || (play.up !== null && "to-come"),
    below: place === play.up && fit(labels.show_slap_now, "show-now"),
  });
  const inTurn = () => footer(play.up === null ? labels.show_listen : labels.show_slap_on_yours);
  return beside(exhibit(state), `show-choosing ${bulk(wording(play), play.choices.join(""))}`,
    el("div", { class: `show-head ${bulk(wording(play))}` }, questionCard(state), dial(state)),
    tiles(play, dress),
    play.in_turn ? inTurn() : footer(kindOf(play), whoHasAnswered(state)));
}

export const answer = (state) => [
  recalled(state),
  row(
    column(
      players(state, [state.facts.owner], "show-name"),
      lead(labels.show_your_answer),
      !hasAJudge(state) && note(labels.show_slap_again)),
    timer(state)),
  tags(state, state.match.rivals.slice(0, 2)),
];

export const verdict = (state) => [
  recalled(state),
  answerCard(state),
  strip(column(players(state, [state.facts.owner], "lead")), column(lead(labels.show_verdict))),
];
