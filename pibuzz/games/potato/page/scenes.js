// Hot potato on the pages. They are never told how long the fuse is.
import {
  art, classes, column, el, headline, labels, lead, lesson, marquee, medallion, nameOf, note, picture, players, row, sideOf, speech, strip, t,
} from "/static/kit.js";

export const styles = "/static/games/potato/potato.css";

const livesOf = (state, seat) => state.facts.lives[state.sides.indexOf(sideOf(state, seat))];
const letter = ({ facts }, size) => facts.letter && medallion(facts.letter, size);
const holder = (state, size) => players(state, [state.facts.owner], size);

function hearts(state) {
  const left = livesOf(state, state.facts.owner);
  return el("div", { class: "potato-lives", role: "img", "aria-label": t("potato_lives", { n: left }) },
    Array.from({ length: state.play.full_lives }, (_, at) => el("span", { class: classes(at >= left && "lost") }, art("life"))));
}

function escape(state) {
  const [seat, tenths] = state.play.escape;
  return t("potato_escape", { name: nameOf(state, seat), seconds: (tenths / 10).toLocaleString(document.documentElement.lang) });
}

const SCENES = {
  unlit: (state) => [
    row(letter(state, "potato-letter"), column(marquee(state.facts.theme))),
    strip(picture("potato", "medium"), column(holder(state, "lead"), note(labels.potato_start))),
  ],
  ticking: (state) => [
    row(el("div", { class: "potato-burning" }, picture("potato")), column(holder(state), hearts(state))),
    el("div", { class: "potato-theme" }, strip(letter(state, "small"), column(marquee(state.facts.theme)))),
    note(t("potato_next", { name: nameOf(state, state.play.up_next) })),
  ],
  bang: (state) => [
    row(el("div", { class: "potato-blown" }, picture("bang")), column(headline(labels.potato_bang), holder(state, "lead"), hearts(state))),
    state.play.escape && note(escape(state)),
  ],
};

export const scene = (state) => ({
  body: SCENES[state.facts.phase](state),
  flood: state.facts.phase !== "unlit" && state.facts.owner,
  progress: t("potato_theme_of", { n: state.facts.turn, total: state.play.rounds }),
});

export function summary(state) {
  const { facts, match, play } = state;
  const mine = Object.keys(state.seats || {}).filter((seat) => sideOf(state, seat));
  const isNext = match.phase !== "bang" && mine.includes(play.up_next) && !mine.includes(facts.owner);
  return {
    figure: facts.letter,
    count: mine.length === 1 && `♥ ${livesOf(state, mine[0])}`,
    title: isNext ? labels.potato_you_are_next : nameOf(state, facts.owner),
    text: match.phase === "bang" ? labels.potato_bang : facts.theme,
  };
}

// After the bang, the lamp only tells who was burnt.
export const buzzer = ({ facts }, seat) =>
  facts.owner === seat && { unlit: labels.potato_start, ticking: labels.potato_pass, bang: labels.potato_bang }[facts.phase];

export const example = (step) => [
  lesson(true, labels.potato_step_theme, lead(labels.potato_example_theme), picture("potato", "small")),
  lesson(step >= 1, labels.potato_step_pass, speech(labels.potato_example_word), picture("buzzer", "small")),
  lesson(step >= 2, labels.potato_step_back, speech(labels.potato_example_word), picture("bang", "small")),
];
