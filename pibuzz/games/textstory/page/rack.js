// On a phone: the board, and the poser's private rack.
import { classes, el, labels, last, nameOf, sign, snug, t } from "/static/kit.js";
import { at, board, closeUp, tile, tileName } from "./board.js";
import { crossingsAt, onTheBoard, preview, samePlace } from "./placing.js";

const UNTOUCHED = { turn: null, movable: null, revealed: false, picked: null, place: null, across: true, scroll: null };
let mine = { ...UNTOUCHED };

// Gives { data, build, takesOver }, or null. `phone` has `answer`, `busy`, `redraw` and `remembered`.
export function hand(state, phone) {
  const { rack, facts } = state;
  // Where an unlaid word lies outlasts a reload, or the loss of its seat for a while.
  if (!state.match || state.match.phase !== "compose") phone.remembered("word", "{}");
  if (!rack || mine.turn !== facts.turn) {
    mine = { ...UNTOUCHED, turn: facts.turn, ...JSON.parse(phone.remembered("word") || "{}")[facts.turn] };
  }
  if (!state.board) return null;
  // A lent phone goes back to its owner once the word is laid.
  if (rack && mine.movable !== rack.movable) Object.assign(mine, { movable: rack.movable, revealed: false });
  const lent = Object.keys(state.seats).length > 1;
  const shown = rack && (mine.revealed || !lent) ? rack : null;
  const change = (update) => () => {
    const { place, across } = Object.assign(mine, update());
    phone.remembered("word", JSON.stringify({ [facts.turn]: { place, across } }));
    phone.redraw();
  };
  const data = [rack, state.board, lent, { ...mine, scroll: null }];
  if (shown && shown.movable) return { data, takesOver: true, build: () => composer(state, phone, change) };
  const name = rack && nameOf(state, rack.seat);
  const build = () => [
    rack && !shown && el("div", { class: "card" },
      snug(t("rack_hidden", { name })),
      el("button", { id: "reveal", class: "main", onclick: change(() => ({ revealed: true })) }, snug(t("rack_show", { name })))),
    shown && el("div", { class: "rack at-rest", role: "group", "aria-label": labels.rack_yours }, shown.tiles.map((each) => tile(each))),
    shown && lent && el("button", { id: "conceal", onclick: change(() => ({ revealed: false })) }, labels.rack_hide),
    closeUp(state.board),
  ];
  return { data: [data, name], build };
}

function composer({ rack, board: shared, play }, phone, change) {
  const laid = mine.place ? preview(rack, mine.place) : [];
  const flawed = laid.find((each) => each.flaw);
  const fitted = (place) => onTheBoard(place, rack.tiles.length, shared.size);
  const turned = () => ({ across: !mine.across, place: mine.place && fitted({ ...mine.place, across: !mine.across }) });
  const lay = () => phone.answer(rack.seat, "lay", mine.place.row, mine.place.column, mine.across ? "across" : "down");

  // On a tile, each touch offers the next way to cross it. Elsewhere the word starts there.
  function touched(row, column) {
    const ways = crossingsAt(rack, row, column, shared.size);
    const next = ways[(ways.findIndex((way) => samePlace(way, mine.place)) + 1) % ways.length];
    const place = next || fitted({ row, column, across: mine.across });
    return { place, across: place.across };
  }

  function cell(attributes, face, row, column) {
    const ghost = laid.find(at(row, column));
    const below = last(shared.tiles.filter(at(row, column)));
    const open = below && crossingsAt(rack, row, column, shared.size).length > 0;
    const said = [t("cell", { row, column }), ghost && `${labels.rack_yours} ${tileName(ghost)}`, below && tileName(below), open && labels.may_cross];
    return el("button", {
      ...attributes,
      id: `cell-${row}-${column}`,
      class: classes(attributes.class, open && "open", ghost && (ghost.flaw ? "flawed" : "covered")),
      onclick: change(() => touched(row, column)),
    }, el("span", { class: "unseen" }, said.filter(Boolean).join(". ")),
    el("span", { "aria-hidden": "true" }, ghost ? [tile(ghost, "ghost"), below && tile(below, "below")] : face));
  }

  const points = [play.points[0], ...laid.map((each) => each.bonus).filter(Boolean)];
  const total = points.reduce((sum, each) => sum + each);
  const worth = t("worth", { sum: points.length > 1 ? `${points.join(" + ")} = ${total}` : total });
  const advice = mine.picked ? labels.rack_second : (flawed && labels[flawed.flaw]) || (mine.place ? worth : labels.rack_help);
  return el("div", { class: "composer" },
    lens(shared, board(shared, cell)),
    el("p", { id: "advice", class: classes(flawed && "flawed", mine.place && !flawed && "worth"), role: "status" }, advice),
    tiles(rack, phone, change),
    el("div", { class: "pair" },
      el("button", { id: "direction", onclick: change(turned) }, sign(mine.across ? "across" : "down"), " ", mine.across ? labels.across : labels.down),
      el("button", { id: "lay", class: "main", disabled: !mine.place || Boolean(flawed), onclick: phone.busy(lay) }, labels.lay)));
}

// The board at a size for thumbs, in a window that slides over it. It opens on the latest word.
function lens({ size, words }, grid) {
  const node = el("div", { class: "lens", role: "group", "aria-label": labels.board }, grid);
  const [row, column, across, length] = last(words) || [(size + 1) / 2, (size + 1) / 2, true, 1];
  const middle = (start, along) => (start - 1 + (along ? length : 1) / 2) / size;
  Promise.resolve().then(() => {
    const centred = [
      middle(column, across) * node.scrollWidth - node.clientWidth / 2,
      middle(row, !across) * node.scrollHeight - node.clientHeight / 2,
    ];
    [node.scrollLeft, node.scrollTop] = mine.scroll || centred;
    const covered = node.querySelectorAll(".ghost");
    for (const ghost of covered.length > 0 ? [last(covered), covered[0]] : []) ghost.scrollIntoView({ block: "nearest", inline: "nearest" });
    const remember = () => node.isConnected && (mine.scroll = [node.scrollLeft, node.scrollTop]);
    remember();
    node.addEventListener("scroll", remember);
  });
  return node;
}

function tiles(rack, phone, change) {
  function touched(place) {
    const { picked } = mine;
    if (picked && picked !== place) {
      const exchanged = { [picked]: place, [place]: picked };
      phone.answer(rack.seat, "order", ...rack.tiles.map((_, index) => exchanged[index + 1] || index + 1));
    }
    return { picked: picked ? null : place };
  }
  return el("div", { class: "rack", role: "group", "aria-label": labels.rack_yours }, rack.tiles.map((each, index) => {
    const place = index + 1;
    const swap = phone.busy(() => phone.answer(rack.seat, "swap", place));
    return el("div", {},
      el("button", { id: `tile-${place}`, "aria-pressed": String(mine.picked === place), onclick: change(() => touched(place)) }, tile(each)),
      el("button", { id: `swap-${place}`, class: "swap", "aria-label": t("swap", { tile: tileName(each) }), onclick: swap }, sign("swap")));
  }));
}
