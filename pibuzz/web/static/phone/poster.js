// Lays out the picture of an evening. Each part is { height, draw(pen, top) }, in pixels.
import { el, labels } from "../common.js";
import { awardsOf, lines, named, placesOf } from "../evening.js";
import { penFor } from "./pen.js";

const WIDTH = 1080;
const MARGIN = 40;
const INNER = WIDTH - 2 * MARGIN;
const GAP = 20;
const TITLE = 84;
const SHORT_NAME = 12; // characters
const ONE_COLUMN = 8; // people
const STEPS = { 1: { across: 0, height: 250, tint: "gold" }, 2: { across: -1, height: 205, tint: "silver" }, 3: { across: 1, height: 165, tint: "bronze" } };

export async function poster(evening, date) {
  const day = date ? date.toLocaleDateString(document.documentElement.lang, { weekday: "long", day: "numeric", month: "long", year: "numeric" }) : "";
  const awards = awardsOf(evening);
  const parts = [heading(day), podium(placesOf(evening)), ...awards.map(award), ranking(evening.ranking), played(evening.run), signature];
  const height = parts.reduce((sum, part) => sum + part.height + GAP, 0);
  const canvas = el("canvas", { width: WIDTH, height });
  const pictures = ["trophy", "star", ...[...awards, ...evening.run].map(({ picture }) => picture)];
  const pen = await penFor(canvas, JSON.stringify([evening, day]), pictures);
  pen.box(0, 0, WIDTH, height, "ray", 0);
  pen.rays(WIDTH / 2, 420, 20, "light-ray");
  let top = 0;
  for (const part of parts) {
    part.draw(pen, top);
    top += part.height + GAP;
  }
  return canvas;
}

const heading = (day) => ({
  height: 200,
  draw(pen) {
    pen.text(labels.our_evening, WIDTH / 2, 96, { size: 96, width: INNER, tint: "gold" });
    pen.text(day, WIDTH / 2, 176, { size: 40, width: INNER, weight: 700 });
  },
});

const signature = { height: 56, draw: (pen, top) => pen.text("pibuzz", WIDTH / 2, top + 26, { size: 38, width: INNER, tint: "gold" }) };

// A long name that has a step to itself takes two lines, parted as near its middle as it can be.
function namesOn({ people }) {
  const [first, ...others] = lines(people);
  const cuts = first.split("").flatMap((letter, at) => (" -".includes(letter) ? [at + 1] : []));
  if (others.length > 0 || first.length <= SHORT_NAME || cuts.length === 0) return [first, ...others];
  const [cut] = cuts.sort((a, b) => Math.abs(2 * a - first.length) - Math.abs(2 * b - first.length));
  return [first.slice(0, cut).trim(), first.slice(cut)];
}

function podium(places) {
  const [line, trophy] = [62, 190];
  const width = INNER / Math.max(2, places.length);
  const heightOf = (place) => STEPS[place.rank].height + line * namesOn(place).length + GAP + (place.rank === 1 ? trophy : 0);
  const height = Math.max(...places.map(heightOf));
  const inOrder = [...places].sort((a, b) => STEPS[a.rank].across - STEPS[b.rank].across);
  const draw = (pen, top) => inOrder.forEach((place, at) => {
    const { rank, detail } = place;
    const [x, step] = [WIDTH / 2 + width * (at - (places.length - 1) / 2), top + height - STEPS[rank].height];
    pen.box(x - width / 2 + 6, step, width - 12, STEPS[rank].height, STEPS[rank].tint);
    pen.text(rank, x, step + STEPS[rank].height / 2 - 20, { size: 84, width, tint: "night" });
    pen.text(detail, x, step + STEPS[rank].height / 2 + 40, { size: 36, width: width - 2 * GAP, tint: "night" });
    namesOn(place).reverse().forEach((name, above) => pen.text(name, x, step - 40 - line * above, { size: rank === 1 ? 62 : 48, width: width - 2 * GAP }));
    if (rank === 1) pen.picture("trophy", x, top + height - heightOf(place) + trophy / 2, trophy);
  });
  return { height, draw };
}

function award({ title, people, detail, picture }) {
  const pairs = [people.slice(0, 2), people.slice(2)].map(named).filter(Boolean);
  const height = 84 + 52 * pairs.length;
  const style = { width: INNER - 180, align: "left" };
  return {
    height,
    draw(pen, top) {
      pen.box(MARGIN, top, INNER, height, "panel");
      pen.picture(picture, MARGIN + 76, top + height / 2, 96);
      pen.text(`${title} · ${detail}`, MARGIN + 150, top + 42, { ...style, size: 32, tint: "gold" });
      pairs.forEach((names, at) => pen.text(names, MARGIN + 150, top + 92 + 52 * at, { ...style, size: 46 }));
    },
  };
}

// A titled panel of cells. `cell` is given the pen, an item, and the left, middle and width of its place.
function table(title, items, { columns, line, downwards }, cell) {
  const rows = Math.ceil(items.length / columns);
  const [height, width] = [TITLE + line * rows + GAP, (INNER - 2 * GAP) / columns];
  return {
    height,
    draw(pen, top) {
      pen.box(MARGIN, top, INNER, height, "panel");
      pen.text(title, WIDTH / 2, top + 48, { size: 42, width: INNER, tint: "gold" });
      items.forEach((item, at) => {
        const [column, row] = downwards ? [Math.floor(at / rows), at % rows] : [at % columns, Math.floor(at / columns)];
        cell(pen, item, MARGIN + GAP + width * column, top + TITLE + line * (row + 0.5), width);
      });
    },
  };
}

function ranking(standings) {
  const [columns, size] = standings.length > ONE_COLUMN ? [2, 32] : [1, 44];
  return table(labels.the_ranking, standings, { columns, line: 1.75 * size, downwards: true }, (pen, { rank, seat, name, stars }, x, y, width) => {
    pen.text(`${rank}.`, x + 1.35 * size, y, { size: 0.8 * size, width, tint: "dim", align: "right" });
    pen.chip(seat, x + 2.2 * size, y - 2, 0.65 * size);
    pen.text(name, x + 3.2 * size, y, { size, width: width - 6.7 * size, align: "left" });
    pen.text(stars, x + width - 1.5 * size, y, { size, width: 1.8 * size, tint: "gold", align: "right" });
    pen.picture("star", x + width - 0.9 * size, y - 3, 0.9 * size);
  });
}

function played(run) {
  const times = ({ game }) => run.filter((each) => each.game === game).length;
  const distinct = [...new Map(run.map((slot) => [slot.game, slot])).values()];
  const columns = distinct.length > 4 ? 3 : distinct.length;
  return table(labels.games_played, distinct, { columns, line: 160 }, (pen, slot, x, y, width) => {
    pen.picture(slot.picture, x + width / 2, y - 26, 100);
    pen.text(times(slot) > 1 ? `${slot.title} (${times(slot)})` : slot.title, x + width / 2, y + 52, { size: 32, width: width - GAP });
  });
}
