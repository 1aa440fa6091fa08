// Reflex on the pages. Pictures say all that it takes to play.
import { art, chip, classes, el, fit, headline, labels, lead, lesson, nameOf, note, picture, players, t, tags } from "/static/kit.js";

export const styles = "/static/games/reflex/reflex.css";

const SAYS = { lesson: "reflex_wait", intro: "reflex_ready", steady: "reflex_wait", signal: "reflex_slap", idle: "reflex_idle" };
const FAULT_PICTURES = { early: "sad", missed: "hourglass" }; // an animal has its own
const BESIDE_THE_SCORES = 15; // times
const COLUMNS = [[4, "one"], [10, "two"], [BESIDE_THE_SCORES, "three"], [Infinity, "four"]];

const round = ({ facts }) => t("reflex_round", { n: facts.turn });
const inMs = (n) => t("reflex_ms", { n });
const record = ({ play }) => play.record && t("reflex_record", { n: play.record });
const slapOf = ({ play }, seat) => play.slaps.find(({ player }) => player === seat);
const faultPicture = ({ fault }) => FAULT_PICTURES[fault] || fault;
const outcome = ({ time, fault }) => (fault ? { early: labels.reflex_early, missed: "–" }[fault] || labels.reflex_trap : inMs(time));

// The lower part keeps its room, so that a false start moves nothing.
const waiting = (drawn) => (state) => [
  picture(drawn),
  headline(labels[SAYS[state.facts.phase]]),
  el("div", { class: "reflex-below" }, state.play.early.length > 0
    ? tags(state, state.play.early.map((seat) => [seat, "×"]))
    : note(record(state))),
];

function times(state) {
  const { slaps } = state.play;
  const [best] = slaps;
  const quickest = slaps.filter(({ time, fault }) => !fault && time === best.time).map(({ player }) => player);
  const top = best.fault
    ? [picture("sad", "small"), lead(labels.reflex_early)]
    : [players(state, quickest, "lead"), fit(inMs(best.time), "reflex-best")];
  if (slaps.length === 1) return [picture(best.fault ? faultPicture(best) : "star"), headline(outcome(best)), note(record(state))];
  const [, columns] = COLUMNS.find(([most]) => slaps.length <= most);
  return [
    el("div", { class: "reflex-top" }, top),
    el("ol", { class: `reflex-times ${columns}` }, slaps.map((slap) =>
      el("li", { class: classes(slap.fault && "fault") },
        chip(slap.player),
        fit(nameOf(state, slap.player)),
        slap.fault ? el("span", { role: "img", "aria-label": outcome(slap) }, art(faultPicture(slap))) : el("b", {}, slap.time)))),
  ];
}

const cloud = waiting("cloud");
const SCENES = { lesson: cloud, intro: cloud, steady: cloud, signal: waiting("lightning"), idle: waiting("hand"), times };

export const scene = (state) => ({
  body: SCENES[state.facts.phase](state),
  flood: state.facts.owner,
  progress: round(state),
  wide: state.play.slaps.length > BESIDE_THE_SCORES && state.facts.phase === "times",
});

// Whoever has slapped sees their own time in its place.
export function cue(state, seat) {
  const { cue: figure } = state.play;
  const isOut = state.facts.out.includes(seat);
  return figure && !isOut && !slapOf(state, seat) && el("div", { class: `reflex-cue ${figure === "lightning" ? "go" : "trap"}` }, art(figure));
}

export function summary(state) {
  const { phase } = state.match;
  const [best] = state.play.slaps;
  const result = () => (best.fault ? labels.reflex_early : `${nameOf(state, best.player)} · ${inMs(best.time)}`);
  return { title: round(state), text: phase === "times" ? result() : labels[SAYS[phase]] };
}

// A false start is left to the page, which shows it in red.
export function buzzer(state, seat) {
  const slap = slapOf(state, seat);
  return slap && !slap.fault && inMs(slap.time);
}

export const example = (step) => [
  lesson(true, labels.reflex_step_wait, picture("cloud", "medium")),
  lesson(step >= 1, labels.reflex_step_slap, picture("lightning", "reflex-half"), picture("hand", "reflex-hand")),
  lesson(step >= 2, labels.reflex_step_trap, picture("duck", "reflex-half"), picture("hand", "reflex-hand reflex-never")),
];
