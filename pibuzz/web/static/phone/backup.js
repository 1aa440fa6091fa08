// The host's backup: download one, restore one, undo that.
import { $, el, fill, labels, t } from "../common.js";
import { onAFile, reportIn } from "./files.js";
import { busy, peek } from "./line.js";

const ROUTE = "/api/restore";
const ASK_EVERY_MS = 700;
const MOST_ASKS = 250; // a slow Pi that is also the Wi-Fi takes a while to come back
const WHEN = { year: "numeric", month: "long", day: "numeric", hour: "2-digit", minute: "2-digit" };
let offered = null; // the id of the upload that awaits a yes

const report = (error, remark) => reportIn($("backup-remarks"), { error, remarks: remark ? [remark] : [] });

// `step` is start, offer or wait.
function go(step) {
  $("backup-start").hidden = step !== "start";
  $("backup-offer").hidden = step !== "offer";
}

async function offerUndo() {
  $("backup-undo").hidden = !(await peek(ROUTE)).kept;
}

async function download() {
  report(null, labels.sending);
  const { path, error } = await peek("/api/backup", { method: "POST" });
  if (report(error, labels.backup_coming)) el("a", { href: path, download: "" }).click();
}

async function upload(file) {
  go("wait");
  report(null, labels.backup_checking);
  const asked = await peek(`${ROUTE}?size=${file.size}`, { method: "POST" });
  const offer = asked.error ? asked : await peek(ROUTE, { method: "PUT", body: file });
  go(offer.error ? "start" : "offer");
  if (report(offer.error && t("backup_refused", { cause: offer.error }))) showOffer(offer);
}

function showOffer({ id, made, backup, box, on_the_card }) {
  offered = id;
  const row = (kind) => el("tr", {}, el("th", { scope: "row" }, labels[`backup_${kind}`]), el("td", {}, `${box[kind]}`), el("td", {}, `${backup[kind]}`));
  fill($("backup-tally"), Object.keys(backup).map(row));
  $("backup-made").textContent = t("backup_made", { date: new Date(made).toLocaleString(document.documentElement.lang, WHEN) });
  $("backup-card").textContent = t("backup_on_card", { names: on_the_card.join(", ") });
  $("backup-card").hidden = on_the_card.length === 0;
  $("backup-offer").scrollIntoView({ block: "start" });
}

async function afterRestart({ run }) {
  for (let asks = 0; asks < MOST_ASKS; asks++) {
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
    const now = await peek(ROUTE);
    if (now.run && now.run !== run && !document.body.classList.contains("offline")) return now;
  }
  return null;
}

async function restart(path) {
  const before = await peek(ROUTE);
  const { error, status } = before.error ? before : await peek(path, { method: "POST" });
  // The box may stop before its yes has reached this phone, so no answer is no refusal.
  if (!report(before.error || (status && error), labels.backup_restarting)) return null;
  go("wait");
  const after = await afterRestart(before);
  go("start");
  await offerUndo();
  return report(after ? after.kept === before.kept && labels.backup_failed : labels.unreachable, labels.backup_restored);
}

function cancel() {
  peek(`${ROUTE}/${offered}`, { method: "DELETE" });
  go("start");
  report();
}

$("backup-fold").addEventListener("toggle", ({ target }) => target.open && offerUndo());
$("backup-save").addEventListener("click", busy(download));
$("backup-cancel").addEventListener("click", cancel);
$("backup-confirm").addEventListener("click", busy(() => restart(`${ROUTE}/${offered}`)));
$("backup-undo").addEventListener("click", busy(() => confirm(labels.backup_confirm_undo) && restart(`${ROUTE}/undo`)));
onAFile($("backup-file"), upload);
