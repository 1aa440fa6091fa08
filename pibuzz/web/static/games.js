// The games, and each one's own part of the pages: see docs/new-game.md.
import { el } from "./common.js";

export let games = [];
const pages = {};

export const gameOf = (state) => games.find((game) => game.name === state.game);
export const pageOf = (state) => pages[state.game] || {};
export const isUnfinished = ({ match }) => Boolean(match) && match.phase !== "over";

// A request for a seat may need the buzzer, to agree to it.
export function hasNoBuzzer(state) {
  const { replacesTheBuzzer } = pageOf(state);
  return Boolean(replacesTheBuzzer) && !state.request && replacesTheBuzzer(state);
}

export async function loadGames(listed) {
  games = listed;
  const wanted = listed.filter((game) => game.has_page && !pages[game.name]);
  // A game whose files do not come is drawn from the box's own screen, until the next connection.
  await Promise.all(wanted.map(({ name }) => load(name).catch(() => {})));
}

async function load(name) {
  const page = await import(`/static/games/${name}/scenes.js`);
  if (page.styles) {
    await new Promise((onload, onerror) =>
      document.head.append(el("link", { rel: "stylesheet", href: page.styles, onload, onerror })));
  }
  pages[name] = page;
}

// The game in a few words: { figure, count, title, text }.
export function summary(state) {
  const { screen } = state;
  const { summary: own } = pageOf(state);
  if (own && isUnfinished(state) && state.facts.phase !== "resume") return own(state);
  return { figure: screen.letter || screen.count, title: screen.title, text: screen.text };
}
