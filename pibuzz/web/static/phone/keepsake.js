// The picture of an evening, to keep. Over plain HTTP a page cannot share a file, so there are
// two ways: an image, which a long press saves among the photos, and a link that downloads it.
import { $, el, fill, labels } from "../common.js";
import { remembered } from "./line.js";
import { poster } from "./poster.js";

let wanted = null; // what the picture is of
let wasInAGame = null;
let noted = JSON.parse(remembered("evening") || "{}");

export const hasAKeepsake = ({ evening }) => Boolean(evening) && evening.is_all_told;

// A box has no calendar, so this is when the phone first saw the evening. One that it missed has none.
function dateOf({ id, done }) {
  if (noted.id !== id && id && !done) {
    noted = { id, seen: Date.now() };
    remembered("evening", JSON.stringify(noted));
  }
  return noted.id === id ? new Date(noted.seen) : null;
}

export function showKeepsake(state) {
  const { evening } = state;
  const date = evening && dateOf(evening);
  const isReady = hasAKeepsake(state);
  $("keepsake").hidden = !isReady;
  document.body.classList.toggle("keeping", isReady && !state.match);
  if (!isReady) return;
  const isInAGame = Boolean(state.match);
  if (isInAGame !== wasInAGame) $("keepsake").open = !isInAGame;
  wasInAGame = isInAGame;
  const people = evening.ranking.map(({ seat, name, stars }) => [seat, name, stars]);
  const key = JSON.stringify([document.documentElement.lang, evening.id, evening.finale, people]);
  if (key === wanted) return;
  wanted = key;
  fill($("keep"));
  // Its drawings come from the box. If that is away, its next state brings another try.
  draw(evening, date, key).catch((error) => {
    wanted = null;
    console.warn(error);
  });
}

async function draw(evening, date, key) {
  const canvas = await poster(evening, date);
  const file = await new Promise((resolve) => canvas.toBlob(resolve));
  if (key !== wanted) return;
  const day = date && [date.getFullYear(), date.getMonth() + 1, date.getDate()].map((part) => String(part).padStart(2, "0"));
  const download = `${["pibuzz", ...(day || [])].join("-")}.png`;
  const alt = evening.finale.slice(1).map(({ title, people }) => `${title}: ${people.map(({ name }) => name).join(", ")}`).join(". ");
  fill($("keep"),
    el("a", { id: "save-keepsake", href: URL.createObjectURL(file), download }, labels.keepsake_save),
    el("p", { class: "help" }, labels.keepsake_help),
    el("img", { src: canvas.toDataURL(), alt, width: canvas.width, height: canvas.height }));
}
