// The host's theme decks: choose, paste, upload, edit, rename, delete.
import { $, el, labels } from "../common.js";
import { CONFLICT, deleteButton, onAFile, reportIn, showFiles } from "./files.js";
import { busy, request } from "./line.js";

const address = (name) => `/api/decks/${encodeURIComponent(name)}`;
let editing = null; // { name, suffix, text, emptied }

const report = (outcome) => reportIn($("remarks"), outcome);

export function showDecks(decks) {
  const editButton = (name) => el("button", { class: "edit", onclick: busy(() => edit(name)) }, labels.edit);
  showFiles($("decks"), decks, {
    kind: "deck",
    isOwn: (name) => !decks.built_in.includes(name),
    controls: (name) => [editButton(name), name !== decks.value && deleteButton(() => remove(name))],
  });
}

function fillForm(deck) {
  editing = deck;
  $("deck-name").value = deck ? deck.name : "";
  $("deck-text").value = deck ? deck.text : "";
  if (deck) deck.text = $("deck-text").value; // as the field has it, whatever its line ends were
  $("deck-kind").textContent = (deck && { ".csv": labels.cards, ".json": labels.json_list }[deck.suffix]) || labels.paste;
}

const mayLoseTheDraft = () => $("deck-text").value === (editing ? editing.text : "") || confirm(labels.confirm_draft);

async function edit(name) {
  if (!mayLoseTheDraft()) return;
  const { text, suffix, error } = await request(address(name));
  if (!report({ error })) return;
  fillForm({ name, suffix, text });
  $("deck-form").scrollIntoView({ block: "nearest" });
}

async function remove(name) {
  if (confirm(labels.confirm_delete)) report(await request(address(name), { method: "DELETE" }));
}

async function save(fileName, body, query = {}) {
  const answer = await request(`${address(fileName)}?${new URLSearchParams(query)}`, { method: "PUT", body });
  if (answer.status === CONFLICT && confirm(labels.confirm_replace)) return save(fileName, body, { ...query, replace: "" });
  return report(answer);
}

$("deck-form").addEventListener("submit", busy(async () => {
  const name = $("deck-name").value.trim().replace(/\//g, "-");
  const query = editing && (!editing.emptied || name === editing.name) ? { renames: editing.name } : {};
  if (await save(name + (editing ? editing.suffix : ".txt"), $("deck-text").value, query)) fillForm(null);
}));

// An emptied field is a new list, and no longer the deck that was opened.
$("deck-text").addEventListener("input", ({ target }) => {
  if (!editing || target.value) return;
  [editing.emptied, editing.suffix, $("deck-kind").textContent] = [true, ".txt", labels.paste];
});

$("deck-cancel").addEventListener("click", () => mayLoseTheDraft() && fillForm(null));

onAFile($("deck-file"), (file) => save(file.name, file));
