// What both pages make of a whole evening.
import { art, classes, el, labels, sign, t } from "./common.js";

export const EVENING = "evening"; // its name among the games on offer, and that of its picture
const MOST_NAMED = 4;

// One that is proposed or under way. Once it is done, only its picture is left.
export const eveningOf = ({ evening }) => evening && !evening.done && evening;
export const awardsOf = ({ finale }) => finale.filter(({ people, rank }) => people.length > 0 && !rank);
export const placesOf = ({ finale }) => finale.filter(({ rank }) => rank);

export const tagsOf = (people) => people.map(({ seat }) => seat);
// A name a line, or only how many they are.
export const lines = (people) => (people.length > MOST_NAMED ? [t("n_players", { n: people.length })] : people.map(({ name }) => name));
export const named = (people) => lines(people).join(" · ");

export const stars = (count) => el("b", { class: "stars" }, count, sign("stars"), el("span", { class: "unseen" }, labels.stars));
export const gain = ({ gained }) => gained > 0 && el("b", { class: "gained" }, `+${gained}`);

// A game of the run, as a picture with its mark.
export const slotPicture = ({ picture, double }, isPlayed) =>
  [art(picture), (isPlayed || double) && el("b", { class: classes("mark", isPlayed && "played") }, isPlayed ? sign("yes") : "×2")];
