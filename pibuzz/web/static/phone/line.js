// This phone's line to the box: its token, and taps that wait for their answer.
import { $, labels } from "../common.js";
import { connect, randomToken } from "../connection.js";
import { fitAll, snug } from "../fit.js";

const SHOWN_MS = { done: 1200, refused: 5000 };
const ANSWER_WITHIN_MS = { slap: 1200, other: 3000 }; // or the line is in doubt
const waiting = new Map();
let token = remembered("token") || remembered("token", randomToken());
let lastId = 0;
let toastTimer, line, latest;

export const latestState = () => latest;

export function remembered(key, value) {
  try {
    if (value) localStorage.setItem(`pibuzz-${key}`, value);
    return localStorage.getItem(`pibuzz-${key}`);
  } catch {
    return value; // private browsing: the seat lasts as long as the page
  }
}

export function start(onState) {
  line = connect({
    hello: () => ({ page: "phone", token }),
    onState(state) {
      latest = state;
      onState(state);
    },
    onLost() {
      waiting.forEach((settle) => settle(undefined, true));
    },
    onMessage({ type, id, error, ...message }) {
      if (type === "token") token = remembered("token", message.token);
      else if (waiting.has(id)) waiting.get(id)(error);
      else if (error) toast(error);
    },
  });
}

// `kind` is pending, done or refused. What is pending stays until it is settled.
export function toast(text, kind = "refused") {
  const node = $("toast");
  node.className = kind;
  node.textContent = "";
  node.append(snug(text));
  fitAll();
  clearTimeout(toastTimer);
  if (kind !== "pending") toastTimer = setTimeout(() => (node.textContent = node.className = ""), SHOWN_MS[kind]);
}

function tell(refusal) {
  // A refusal stays in view, even if another tap then succeeds.
  if (refusal) toast(refusal);
  else if (waiting.size === 0 && $("toast").className === "pending") toast(labels.done, "done");
}

// Resolves to whether the box obeyed. `quietly` tells only of a refusal.
export function deliver(message, quietly = false) {
  const id = ++lastId;
  const isASlap = message.type === "slap";
  if (!line.send({ ...message, id })) {
    toast(labels.not_sent);
    return Promise.resolve(false);
  }
  if (!quietly) toast(labels.sending, "pending");
  const unanswered = isASlap ? labels.slap_lost : labels.no_answer;
  const impatience = setTimeout(() => {
    if (isASlap) toast(unanswered); // by now the box would refuse it anyway
    line.doubt();
  }, ANSWER_WITHIN_MS[isASlap ? "slap" : "other"]);
  return new Promise((resolve) => waiting.set(id, (refusal, isLost) => {
    clearTimeout(impatience);
    waiting.delete(id);
    tell(isLost ? unanswered : refusal);
    resolve(!isLost && !refusal);
  }));
}

// An answer names the prompt that this phone was showing, and the box refuses it if that has passed.
// A command, such as a new name, holds at any time.
export const answer = (seat, verb, ...details) => deliver({ type: "command", seat, verb, details, prompt: latest.prompt });
export const command = (seat, verb, ...details) => deliver({ type: "command", seat, verb, details });

// A handler whose control shows that it is waiting, and takes no second tap meanwhile.
export const busy = (action) => async (event) => {
  const control = event.currentTarget;
  if (event.type === "submit") event.preventDefault();
  if (control.hasAttribute("aria-busy")) return;
  control.setAttribute("aria-busy", "true");
  try {
    await action(event);
  } finally {
    control.removeAttribute("aria-busy");
  }
};

// As `request`, with nothing shown.
export const peek = (path, options = {}) => fetched(path, options).catch(() => ({ error: labels.unreachable }));

export async function request(path, options = {}) {
  if (options.method) toast(labels.sending, "pending");
  const outcome = await peek(path, options);
  tell(outcome.error);
  return outcome;
}

async function fetched(path, options) {
  const response = await fetch(path, { ...options, headers: { Authorization: `Bearer ${token}` } });
  const isJson = (response.headers.get("content-type") || "").includes("json");
  return { status: response.status, ...(isJson ? await response.json() : { error: await response.text() }) };
}
