// The simulator: the box's own pixels and lamps, and buttons that drive its mock pins.
import { $, connect, el, labels, render } from "./common.js";

// By physical key, so that AZERTY needs no Shift.
const CONTROL_KEYS = { Enter: "yes", NumpadEnter: "yes", Backspace: "no", Escape: "menu" };
const CONTROLS = [["yes", "✓ ", "enter"], ["no", "✕ ", "backspace"], ["menu", "", "escape"]];
const LIT_PIXEL = [214, 240, 255, 255];

const held = new Set();
const send = connect({ hello: () => ({ page: "sim" }), onState: show });

function drive(button, closed) {
  if (!$(button) || closed === held.has(button)) return;
  if (closed) held.add(button);
  else held.delete(button);
  $(button).classList.toggle("held", closed);
  send({ type: "pin", button, closed });
}

function key(button, ...children) {
  const release = () => drive(button, false);
  const attributes = {
    id: button,
    class: `key ${button}`,
    onpointerdown: (event) => {
      event.currentTarget.setPointerCapture(event.pointerId);
      drive(button, true);
    },
    onpointerup: release,
    onpointercancel: release,
    oncontextmenu: (event) => event.preventDefault(),
    onclick: (event) => {
      if (event.detail > 0) return; // else it came from Space or a screen reader
      drive(button, true);
      release();
    },
  };
  return el("button", attributes, children);
}

function onKey(event) {
  const digit = event.code.match(/^(?:Digit|Numpad)([1-9])$/);
  const button = digit ? `p${digit[1]}` : CONTROL_KEYS[event.code];
  const down = event.type === "keydown";
  const forTheBrowser = event.ctrlKey || event.metaKey || event.altKey;
  if (!button || (down && forTheBrowser)) return;
  event.preventDefault();
  drive(button, down);
}

addEventListener("keydown", onKey);
addEventListener("keyup", onKey);
addEventListener("blur", () => held.forEach((button) => drive(button, false)));

function drawFrame(frame) {
  const bytes = atob(frame);
  const image = new ImageData(128, 64);
  for (let pixel = 0; pixel < bytes.length * 8; pixel++) {
    if (bytes.charCodeAt(pixel >> 3) & (0x80 >> (pixel & 7))) image.data.set(LIT_PIXEL, pixel * 4);
  }
  $("oled").getContext("2d").putImageData(image, 0, 0);
}

function show(state) {
  render($("controls"), null, () =>
    CONTROLS.map(([button, sign, keyName]) =>
      key(button, el("span", { class: "cap" }, sign + labels[button]), el("kbd", {}, labels[keyName]))));
  render($("players"), state.names, () =>
    Object.entries(state.names).map(([button, name]) =>
      key(button, el("span", { class: "cap" }, button.slice(1)), el("span", { class: "name" }, name))));
  for (const button of Object.keys(state.names)) {
    $(button).classList.toggle("lit", state.lamps.includes(button));
  }
  drawFrame(state.frame);
  const { title, letter, count, text } = state.screen;
  $("oled").setAttribute("aria-label", [title, letter, count, text].filter(Boolean).join(", "));
  render($("captions"), state.captions, () => state.captions.map(([, line]) => el("li", {}, line)));
  render($("faults"), state.faults, () => state.faults.map((fault) => `⚠ ${fault}`).join("  "));
  $("pages").hidden = !state.address;
}
