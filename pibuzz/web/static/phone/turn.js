// A player's own moments, which their phone marks with a vibration where it can. No iPhone can.
import { isUnfinished, pageOf } from "../games.js";
import { sideOf } from "../people.js";

const PATTERNS = { up: [250], early: [60, 60, 60, 60, 60] }; // milliseconds on and off
let felt = [];

const isRunning = (state) => isUnfinished(state) && state.facts.phase === state.match.phase;

// From a false start until the buzzer works again.
export function isEarly(state, seat) {
  const { early = [] } = state.play || {};
  return isRunning(state) && early.includes(seat) && !state.lamps.includes(seat) && !(sideOf(state, seat) || {}).out;
}

function momentOf(state, seat) {
  const { isUp = ({ facts }) => facts.owner === seat } = pageOf(state);
  return (isUp(state, seat) && "up") || (isEarly(state, seat) && "early");
}

export function vibrateForTurns(state) {
  if (!isUnfinished(state)) felt = [];
  if (!isRunning(state)) return; // a pause makes nothing new
  const moments = Object.keys(state.seats)
    .map((seat) => ({ kind: momentOf(state, seat), key: `${state.facts.turn} ${seat}` }))
    .filter(({ kind }) => kind);
  const fresh = moments.find(({ kind, key }) => !felt.some((each) => each.kind === kind && each.key === key));
  felt = moments;
  if (fresh && navigator.vibrate) navigator.vibrate(PATTERNS[fresh.kind]);
}
