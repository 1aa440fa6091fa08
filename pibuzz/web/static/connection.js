// The line to the box, which comes back by itself.
//
// A line can be dead with no sign of it, so a doubtful one is never waited for. Another is opened
// beside it, and takes its place with its first message.
import { $, labels } from "./common.js";
import { followTheCue } from "./cue.js";
import { fitNowAndOnceLoaded } from "./fit.js";
import { loadGames } from "./games.js";
import { byRequests, bySocket } from "./lines.js";

const SILENCE_MS = 4500; // the box sends something every 3 s
const SOCKET_WITHIN_MS = 600; // or plain requests are tried beside it
const LINE_WITHIN_MS = 4000;
const SOCKET_AGAIN_MS = 15000;
const RETRY_MS = { first: 200, longest: 1500 };

export const randomToken = () => [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

// Returns { send, doubt }. `onLost` is told when what has been sent may never be answered.
export function connect({ hello, onState, onOpen = () => {}, onMessage = () => {}, onLost = () => {} }) {
  const trying = new Set();
  let line = null;
  let lineName, latest, watchdog, fallback, retry;
  let loading = false;
  let delay = RETRY_MS.first;
  let lacksASocket = false;

  function stopTrying() {
    trying.forEach((each) => each.close());
    trying.clear();
    [fallback, retry].forEach(clearTimeout);
  }

  function doubt() {
    stopTrying();
    if (!lacksASocket) attempt(bySocket);
    fallback = setTimeout(() => attempt(byRequests), lacksASocket ? 0 : SOCKET_WITHIN_MS);
    retry = setTimeout(failed, LINE_WITHIN_MS);
  }

  function attempt(open) {
    const name = randomToken();
    const fresh = open({ ...hello(), line: name, replaces: lineName }, (message) => {
      if (fresh !== line) adopt(fresh, name);
      receive(message);
    }, (reason) => ended(fresh, reason));
    trying.add(fresh);
  }

  function drop() {
    if (!line) return;
    line.close();
    line = null;
    onLost();
  }

  function adopt(fresh, name) {
    trying.delete(fresh);
    stopTrying();
    drop();
    [line, lineName, lacksASocket] = [fresh, name, Boolean(fresh.isPlain)];
    onOpen();
    if (lacksASocket) tryASocketAgain();
  }

  // It may only have been slow, or have come just before the box was up.
  function tryASocketAgain() {
    attempt(bySocket);
    retry = setTimeout(() => {
      if (!line) return failed();
      stopTrying();
      retry = setTimeout(tryASocketAgain, SOCKET_AGAIN_MS);
    }, LINE_WITHIN_MS);
  }

  function ended(which, reason) {
    const wasTheLine = which === line;
    if (!wasTheLine && !trying.delete(which)) return;
    if (reason) return failed(reason);
    if (wasTheLine) drop();
    if (trying.size > 0 || (line && line.isPlain && !which.isPlain)) return; // another is under way, or will do
    if (wasTheLine || which.isPlain) return failed();
    clearTimeout(fallback);
    attempt(byRequests);
  }

  function failed(reason) {
    stopTrying();
    drop();
    clearTimeout(watchdog);
    document.body.classList.add("offline");
    $("cut-off").textContent = latest && latest.off ? labels.powered_off : reason || labels.cut_off || "…";
    $("cut-off").hidden = false;
    retry = setTimeout(doubt, delay);
    delay = Math.min(delay * 2, RETRY_MS.longest);
  }

  async function learn(message) {
    Object.assign(labels, message.labels);
    document.documentElement.lang = message.language;
    for (const node of document.querySelectorAll("[data-label]")) node.textContent = labels[node.dataset.label];
    [loading, latest] = [true, null];
    await loadGames(message.games);
    loading = false;
    if (latest) showState();
  }

  function showState() {
    if (!line) return;
    delay = RETRY_MS.first;
    $("cut-off").hidden = true;
    $("plain").hidden = !line.isPlain;
    document.body.classList.remove("offline");
    document.body.dataset.phase = latest.facts.phase;
    followTheCue(latest);
    onState(latest);
    fitNowAndOnceLoaded();
  }

  function receive(message) {
    clearTimeout(watchdog);
    watchdog = setTimeout(doubt, SILENCE_MS);
    if (message.type === "labels") {
      learn(message);
    } else if (message.type === "state") {
      latest = message;
      if (!loading) showState();
    } else if (message.type === "ping") {
      line.send({ type: "pong", number: message.number, at: performance.now() });
    } else {
      onMessage(message);
    }
  }

  const woken = () => !document.hidden && doubt();
  for (const kind of ["visibilitychange", "resume"]) document.addEventListener(kind, woken);
  addEventListener("online", woken);
  addEventListener("pageshow", ({ persisted }) => persisted && woken());
  doubt();
  return {
    // Whether it could be sent.
    send(message) {
      if (line) line.send(message);
      return Boolean(line);
    },
    doubt: () => trying.size === 0 && doubt(),
  };
}
