// The host's sets of questions: choose, upload, delete.
import { $, el, labels, t } from "../common.js";
import { CONFLICT, deleteButton, onAFile, reportIn, showFiles } from "./files.js";
import { request } from "./line.js";

const address = (name) => `/api/sets/${encodeURIComponent(name)}`;
const report = (outcome) => reportIn($("set-remarks"), outcome);

export function showSets(sets) {
  const sizes = new Map(sets.own);
  showFiles($("sets"), sets, {
    kind: "set",
    isOwn: (name) => sizes.has(name),
    detail: (name) => sizes.has(name) && el("small", {}, sizes.get(name)),
    controls: (name) => deleteButton(() => remove(name)),
  });
}

async function remove(name) {
  if (confirm(labels.confirm_delete_set)) report(await request(address(name), { method: "DELETE" }));
}

// It asks first, so that a large file is not sent only to be refused.
async function upload(file, query = { size: file.size }) {
  const path = `${address(file.name)}?${new URLSearchParams(query)}`;
  const asked = await request(path, { method: "POST" });
  if (asked.status === CONFLICT && confirm(labels.confirm_replace_set)) return upload(file, { ...query, replace: "" });
  const { error, name, remarks } = asked.error ? asked : await request(path, { method: "PUT", body: file });
  return report(error ? { error } : { remarks: [t("set_saved", { name }), ...remarks] });
}

onAFile($("set-file"), upload);
