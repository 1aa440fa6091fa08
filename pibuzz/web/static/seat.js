// This phone's line to the box: its token, and commands that wait for their answer.
import { $, connect } from "./common.js";

const waiting = new Map();
let token = remembered();
let lastId = 0;
let toastTimer, sendOnSocket;

function remembered(value) {
  try {
    if (value) localStorage.setItem("pibuzz-token", value);
    return localStorage.getItem("pibuzz-token");
  } catch {
    return value; // private browsing: the seat lasts as long as the page
  }
}

export function start(onState) {
  sendOnSocket = connect({
    hello: () => ({ page: "phone", token }),
    onState,
    onMessage(message) {
      if (message.type === "token") token = remembered(message.token);
      if (message.error) toast(message.error);
      waiting.get(message.id)?.(!message.error);
      waiting.delete(message.id);
    },
  });
}

export function toast(text) {
  $("toast").textContent = text;
  $("toast").hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("toast").hidden = true), 4500);
}

export const send = (message) => sendOnSocket(message);

// Resolves to whether the box obeyed.
export function command(seat, verb, ...details) {
  const id = ++lastId;
  send({ type: "command", id, seat, verb, details });
  return new Promise((resolve) => waiting.set(id, resolve));
}

export async function request(path, options = {}) {
  try {
    const response = await fetch(path, { ...options, headers: { Authorization: `Bearer ${token}` } });
    const isJson = response.headers.get("content-type")?.includes("json");
    const body = isJson ? await response.json() : { error: await response.text() };
    return { status: response.status, ...body };
  } catch (failure) {
    return { error: failure.message };
  }
}
