// What the three pages share: the connection, the labels, and building elements.
// Text only ever enters the page as text nodes, never as markup.

const SILENCE_MS = 8000; // the box sends something every 3 s
const SVG_TAGS = new Set(["svg", "path", "polyline", "line", "text"]);

export const labels = {};
export const $ = (id) => document.getElementById(id);

export function el(tag, attributes = {}, ...children) {
  const node = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...present(children));
  return node;
}

const present = (children) => children.flat(3).filter((child) => child || child === 0);
export const classes = (...names) => names.filter(Boolean).join(" ");
export const chip = (button) => el("span", { class: `chip ${button}` }, button.slice(1));
export const chips = (buttons) => el("span", { class: "chips" }, buttons.map(chip));

// Rebuilds a part only when its data has changed, so that typing and animations are left alone.
const shown = new WeakMap();
export function render(node, data, build) {
  const key = JSON.stringify([document.documentElement.lang, data]);
  if (shown.get(node) === key) return;
  shown.set(node, key);
  const children = present([build()]);
  node.replaceChildren(...children);
  node.hidden = children.length === 0;
}

export function connect({ hello, onState, onMessage = () => {}, onCutOff = () => {} }) {
  let socket, watchdog;
  let delay = 250;

  function cutOff(reason) {
    clearTimeout(watchdog);
    socket.onclose = socket.onmessage = socket.onopen = null;
    socket.close();
    document.body.classList.add("offline");
    $("cut-off").textContent = reason || labels.cut_off || "…";
    $("cut-off").hidden = false;
    onCutOff();
    setTimeout(open, delay);
    delay = Math.min(delay * 2, 3000);
  }

  function expectNews() {
    clearTimeout(watchdog);
    watchdog = setTimeout(cutOff, SILENCE_MS);
  }

  function receive(message) {
    expectNews();
    if (message.type === "labels") {
      Object.assign(labels, message.labels);
      document.documentElement.lang = message.language;
      for (const node of document.querySelectorAll("[data-label]")) {
        node.textContent = labels[node.dataset.label];
      }
    } else if (message.type === "state") {
      delay = 250;
      document.body.classList.remove("offline");
      document.body.dataset.phase = message.facts.phase;
      $("cut-off").hidden = true;
      onState(message);
    } else {
      onMessage(message);
    }
  }

  function open() {
    socket = new WebSocket(`ws://${location.host}/ws`);
    socket.onopen = () => socket.send(JSON.stringify(hello()));
    socket.onmessage = (event) => receive(JSON.parse(event.data));
    socket.onclose = (event) => cutOff(event.reason);
    expectNews();
  }

  open();
  return (message) => {
    const isOpen = socket.readyState === WebSocket.OPEN;
    if (isOpen) socket.send(JSON.stringify(message));
    return isOpen;
  };
}
