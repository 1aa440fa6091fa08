// Draws on a canvas with the pages' own type, colours and pictures.
import { el } from "../common.js";
import { look } from "../people.js";

const PICTURE = 320; // pixels, the largest that is drawn
const SQUEEZE = 0.88; // letters are made this much narrower before they are made smaller
const font = (size, weight) => `${weight} ${size}px Nunito, system-ui, sans-serif`;

function colour(name, seat = "") {
  const probe = document.body.appendChild(el("i", { class: look(seat) }));
  const found = getComputedStyle(probe).getPropertyValue(`--${name}`).trim();
  probe.remove();
  return found;
}

async function loadPictures(names) {
  const sheet = await (await fetch("/static/art.svg")).text();
  const load = (name) => new Promise((resolve, onerror) => {
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${PICTURE}" height="${PICTURE}">${sheet}<use href="#${name}"/></svg>`;
    el("img", { onload: ({ target }) => resolve([name, target]), onerror, src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  });
  return new Map(await Promise.all([...new Set(names)].map(load)));
}

// A canvas waits for nothing, so `letters` and `pictures` say all that will be needed.
export async function penFor(canvas, letters, pictures) {
  const [images] = await Promise.all([loadPictures(pictures), ...[700, 900].map((weight) => document.fonts.load(font(16, weight), letters))]);
  const ink = canvas.getContext("2d");

  function text(words, x, y, { size, width, tint = "ink", seat, align = "center", weight = 900 }) {
    ink.font = font(size, weight);
    ink.font = font(Math.min(size, (size * width) / (SQUEEZE * ink.measureText(words).width)), weight);
    Object.assign(ink, { fillStyle: colour(tint, seat), textAlign: align, textBaseline: "middle" });
    ink.fillText(words, x, y, width);
  }

  function box(x, y, width, height, tint, radius = 28, seat = "") {
    const corners = [[x + width, y], [x + width, y + height], [x, y + height], [x, y]];
    ink.beginPath();
    ink.moveTo(x + radius, y);
    corners.forEach((corner, at) => ink.arcTo(...corner, ...corners[(at + 1) % corners.length], radius));
    ink.fillStyle = colour(tint, seat);
    ink.fill();
  }

  function chip(seat, x, y, radius) {
    box(x - radius, y - radius, 2 * radius, 2 * radius, "dim", radius);
    box(x - radius + 2, y - radius + 2, 2 * radius - 4, 2 * radius - 4, "seat", radius - 2, seat);
    text(look(seat).slice(1), x, y + 2, { size: 1.15 * radius, width: 2 * radius, tint: "on-seat", seat });
  }

  function rays(x, y, count, tint) {
    ink.beginPath();
    for (let ray = 0; ray < count; ray++) {
      ink.moveTo(x, y);
      ink.arc(x, y, 2 * canvas.height, (2 * Math.PI * ray) / count, (2 * Math.PI * (ray + 0.5)) / count);
    }
    ink.fillStyle = colour(tint);
    ink.fill();
  }

  return { text, box, chip, rays, picture: (name, x, y, size) => ink.drawImage(images.get(name), x - size / 2, y - size / 2, size, size) };
}
