// Keeps the screen on while this phone has a seat or hosts, and tells its owner when it cannot.
import { $, el, fill, labels, sign } from "../common.js";
import { fit, fitAll } from "../fit.js";
import { isUnfinished } from "../games.js";
import { atEachChance, hasWakeLock, releaseWakeLock, takeWakeLock } from "../wake-lock.js";
import { allowVideo, loadVideo, playVideo, stopVideo } from "./awake-video.js";

const NOTICE_MS = 12000; // it hides the top of the page, so it does not wait to be dismissed
const told = new Set();
let wanted = false;
let inAGame = false;
let hiddenInAGame = false;
let showing, noticeTimer;

export function stayAwake(state) {
  const { seats, host } = state;
  const isSeated = Object.keys(seats).length > 0 || Boolean(host);
  inAGame = isSeated && isUnfinished(state);
  if (isSeated === wanted) return;
  wanted = isSeated;
  if (wanted) attempt();
  else letItSleep();
}

async function attempt() {
  if (hasWakeLock && (await takeWakeLock())) return stopVideo();
  await loadVideo();
  if (wanted && !document.hidden) play();
}

function play() {
  playVideo().then(() => showing === "awake_touch" && dismiss(), ({ name }) => {
    // An AbortError says only that the video was stopped meanwhile.
    if (name !== "AbortError") tellOnce(name === "NotAllowedError" ? "awake_touch" : "awake_cannot");
  });
}

function letItSleep() {
  releaseWakeLock();
  stopVideo();
  dismiss();
}

function tellOnce(label) {
  if (told.has(label)) return;
  told.add(label);
  showing = label;
  fill($("awake"), fit(labels[label]), el("button", { id: "awake-close", class: "square", "aria-label": labels.dismiss, onclick: dismiss }, sign("no")));
  fitAll();
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(dismiss, NOTICE_MS);
}

function dismiss() {
  showing = null;
  fill($("awake"));
}

// A page cannot tell a lock from a change of app, so its notice only asks.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) stopVideo();
  else if (hiddenInAGame && wanted) tellOnce("awake_locked");
  hiddenInAGame = document.hidden && inAGame;
});

// The tap that takes a seat comes before the seat does, and may be the last for a while.
atEachChance(() => (wanted ? attempt() : allowVideo()));
if (!hasWakeLock) loadVideo();
