// What the host's lists of decks and of sets have in common.
import { el, fill, labels, render, sign } from "../common.js";
import { fitAll, snug } from "../fit.js";
import { busy, command } from "./line.js";

export const CONFLICT = 409;

// `controls` gives the buttons of a file that is the user's own.
export function showFiles(list, setting, { kind, isOwn, controls, detail = () => null }) {
  const { key, value, options, warnings } = setting;
  const warningOf = new Map(warnings);
  const playable = new Map(options);
  // A file that cannot be read or played is listed too, so that it can be mended or deleted.
  const names = [...new Set([...playable.keys(), ...warningOf.keys()])];
  const use = (name) => el("button", { class: "use main", disabled: name === value, onclick: busy(() => command("host", "set", key, name)) },
    name === value ? labels.in_use : labels.choose);
  render(list, setting, () => names.map((name) =>
    el("li", { [`data-${kind}`]: name },
      snug(playable.get(name) || name, "name"),
      warningOf.has(name) && snug(warningOf.get(name), "caution"),
      el("div", { class: "named" }, detail(name), (isOwn(name) || warningOf.has(name)) && controls(name), playable.has(name) && use(name)))));
}

export const deleteButton = (remove) =>
  el("button", { class: "delete square", "aria-label": labels.delete, onclick: busy(remove) }, sign("no"));

// The field is emptied afterwards, so that the same file can be chosen again.
export const onAFile = (field, upload) => field.addEventListener("change", async () => {
  const [file] = field.files;
  field.disabled = true;
  if (file) await upload(file);
  field.disabled = false;
  field.value = "";
});

export function reportIn(list, { error, remarks = [] }) {
  fill(list, (error ? [error] : remarks).map((remark) => el("li", {}, snug(remark, "caution"))));
  fitAll();
  list.scrollIntoView({ block: "center" });
  return !error;
}
