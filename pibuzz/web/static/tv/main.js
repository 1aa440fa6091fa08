// The TV. It only shows, but for a party's own computer, whose keys work the box.
import { $, classes, el, labels, render, show, sign, t } from "../common.js";
import { connect } from "../connection.js";
import { cueFor } from "../cue.js";
import { eveningOf } from "../evening.js";
import { fit, fitAll } from "../fit.js";
import { isUnfinished, pageOf } from "../games.js";
import { KEY_NAMES, useKeys } from "../keys.js";
import { look } from "../people.js";
import { guardTaps } from "../taps.js";
import { ceremony, followTheCeremony } from "./ceremony.js";
import { showDropped } from "./dropped.js";
import { nextGame, plan, resumeTheEvening } from "./evening.js";
import { finale } from "./finale.js";
import "./hdmi.js";
import { example, phoneless, plain, request } from "./interludes.js";
import { choose, format, invitation, join, resume } from "./lobby.js";
import { menu } from "./menu.js";
import { showTimer } from "./parts.js";
import { ranking } from "./ranking.js";
import { showScores } from "./scores.js";
import { canFillTheScreen, stayAwake, toggleFullScreen } from "./screen.js";
import { isListening, play, toggleListening } from "./sound.js";

const TOOLS_STAY_MS = 6000;
const SHARED_SCENES = { choose, join, format, resume, menu, over: finale };
const BETWEEN_GAMES = { plan, format: nextGame, resume: resumeTheEvening, finale: ceremony };

let asButton, toolsTimer, shownScene, asking, latest;

const sayIfListening = () => send({ type: "listen", on: isListening() });
const { send } = connect({
  hello: () => ({ page: "table" }),
  onOpen: sayIfListening,
  onState: guardTaps(showState),
  onMessage: (message) => message.type === "sound" && play(message.data),
});

// A scene is { body, flood, progress, wide }: see docs/new-game.md. A new `step` makes a new entrance.
function sceneOf(state) {
  const page = pageOf(state);
  if (state.request) return ["request", request(state)];
  if (state.example !== null && page.example && !state.screen.clock) return ["example", example(state, page)];
  if (state.phoneless) return ["phoneless", phoneless(state)];
  const { phase } = state.facts;
  const ofTheEvening = eveningOf(state) && !state.match && BETWEEN_GAMES[phase];
  return [phase, (ofTheEvening || SHARED_SCENES[phase] || page.scene || plain)(state)];
}

function showState(state) {
  latest = state;
  followTheCeremony(state, redraw);
  const [name, { body, flood: flooder, progress, wide, step }] = sceneOf(state);
  const flood = flooder && look(flooder);
  const stage = $("stage");
  const before = stage.firstChild;
  show(stage, el("div", { class: "scene" }, body));
  // Only a new scene makes an entrance, not a change within one.
  if (stage.firstChild !== before && `${name} ${step}` !== shownScene) stage.firstChild.classList.add("entering");
  shownScene = `${name} ${step}`;
  stage.className = classes(flood, flood && "flooded");
  document.body.classList.toggle("wide", Boolean(wide));
  show($("flood"), flood && el("div", { class: flood }));
  show($("cue"), cueFor(state));
  showTimer(state.screen.clock);
  showHeader(state, progress);
  showPrompts(state);
  const told = state.caption || (!state.match && state.problems[0]);
  show($("caption"), told && fit(told));
  showDropped(state, send);
  showScores(state, name === "over" ? [] : state.sides, wide);
  const standings = eveningOf(state) && !state.match && !wide ? state.evening.ranking : [];
  show($("ranking"), standings.length > 0 && ranking(standings));
  const isAlone = state.sides.length + standings.length === 0;
  show($("invite"), !wide && invitation(state, isAlone));
  $("invite").classList.toggle("large", isAlone);
}

function redraw() {
  showState(latest);
  fitAll();
}

function showHeader(state, progress) {
  const { facts, title, match, faults, no_sound, phone_waits } = state;
  $("game").textContent = facts.phase === "choose" ? "pibuzz" : title;
  const unusual = isUnfinished(state) && ["clock_stopped", "practice", "sudden_death"].find((key) => match[key]);
  show($("progress"), unusual ? labels[unusual] : progress);
  const warning = phone_waits ? labels.phone_waits : faults.filter((fault) => fault !== no_sound || !isListening()).join(" · ");
  const arrival = !phone_waits && atTheDoor(state);
  show($("faults"), arrival ? fit(arrival) : warning && [sign("warning"), fit(warning)]);
  $("tools").classList.toggle("needed", Boolean(no_sound) && !isListening());
  render($("tools"), isListening(), () => [
    tool("sound", isListening() ? "sound_off" : "sound_on", listen),
    canFillTheScreen && tool("expand", "full_screen", toggleFullScreen),
  ]);
}

function atTheDoor({ joining, names }) {
  if (joining.length > 1) return t("n_joining", { n: joining.length });
  return joining.map(({ seat, agreed }) => t(agreed ? "about_to_join" : "asks_to_join", { name: names[seat] }))[0];
}

// Only nine seats have a key, so Space agrees to a request for any seat.
function press(button, closed) {
  if (button !== "agree") send({ type: "pin", button, closed });
  else if (closed && asking) send({ type: "agree", code: asking.code });
}

function showPrompts({ screen, keys, party, menu: level, vote, request: asked }) {
  if (keys && !asButton) asButton = useKeys(press, { Space: "agree" });
  asking = asked && asked.seat !== "host" && asked;
  // A phone has the menu's items themselves, and no yes and no to step through them.
  const { yes, no } = party && !keys && level && !level.open && !vote && !asked ? {} : screen;
  const offered = { agree: keys && asking && labels.agree, yes, no, menu: keys && (level ? labels.leave_menu : labels.menu) };
  render($("prompts"), offered, () => Object.entries(offered).map(([button, label]) =>
    label && el(keys ? "button" : "p", { class: `pill ${button}`, ...(keys && asButton(button)) },
      ["yes", "no"].includes(button) && sign(button), label, keys && el("kbd", {}, labels[KEY_NAMES[button] || "space"]))));
}

const tool = (id, label, onclick) =>
  el("button", { id, class: "pill", onclick }, sign(id), el("span", {}, labels[label]));

function listen() {
  toggleListening();
  sayIfListening();
  redraw();
}

function showTools() {
  document.body.classList.remove("idle");
  clearTimeout(toolsTimer);
  toolsTimer = setTimeout(() => document.body.classList.add("idle"), TOOLS_STAY_MS);
}

for (const kind of ["pointermove", "pointerdown", "focusin"]) addEventListener(kind, showTools);
showTools();
stayAwake();
