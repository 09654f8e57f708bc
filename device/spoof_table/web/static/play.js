// A phone as a keypad. The table says which buttons there are, and this only draws them.
// A tap that comes soon after buttons have changed was aimed at those that were there before.
const DOUBLE_TAP_MS = 350; // if the phone's own tap changed them
const SETTLE_MS = 1500; // if anything else did
const ANSWER_MS = 2000;
const REFUSAL_MS = 4000;
const BUZZ_MS = [120, 60, 120];

const part = (id) => document.getElementById(id);

// A browser that keeps nothing can still play, until it is reloaded.
function remembered(key, value) {
  try {
    if (value !== undefined) localStorage.setItem(key, value);
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

const newSecret = () => Array.from(crypto.getRandomValues(new Uint32Array(6)), (n) => n.toString(16).padStart(8, "0")).join("");
const secret = remembered("secret") ?? newSecret();
remembered("secret", secret);

const line = new Line({ secret });
let shown = {};
let answered; // how many requests the table had dealt with, when it last said
let awaiting, refusing; // timers

function ask(request) {
  if (awaiting || !line.send(request)) return false;
  refuse("");
  awaiting = setTimeout(() => {
    line.open();
    refuse("The table did not hear that. Try again.");
  }, ANSWER_MS);
  return true;
}

function stopWaiting() {
  clearTimeout(awaiting);
  awaiting = null;
  document.querySelector(".tapped")?.classList.remove("tapped");
}

function refuse(why) {
  part("refusal").textContent = why;
  clearTimeout(refusing);
  if (shown.seat) refusing = setTimeout(() => (part("refusal").textContent = ""), REFUSAL_MS);
}

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// An element that is still wanted is left alone, since a thumb may be on it.
function arrange(box, things, keyOf, build) {
  const wanted = new Set(things.map(keyOf));
  for (const element of [...box.children]) if (!wanted.has(element.key)) element.remove();
  things.forEach((thing, place) => {
    const key = keyOf(thing);
    if (box.children[place]?.key === key) return;
    const element = [...box.children].find((child) => child.key === key) ?? Object.assign(build(thing), { key });
    box.insertBefore(element, box.children[place] ?? null);
  });
}

function answerButton({ ticket, label, role }) {
  const button = make("button", { type: "button", className: role, disabled: role === "taken" }, label);
  button.onclick = () => ask({ tap: { ticket } }) && button.classList.add("tapped");
  return button;
}

// It is kept from one question to the next, so that nothing typed is lost.
const ownWords = make("input", { maxLength: 80, required: true, dir: "auto" });

function wordsForm({ ticket, label }) {
  ownWords.placeholder = label;
  const form = make("form", {}, ownWords, make("button", {}, "Use"));
  form.onsubmit = (event) => {
    event.preventDefault();
    ask({ tap: { ticket, words: ownWords.value } });
  };
  return form;
}

function card({ place, title, lines, buttons }) {
  const numbers = buttons.filter(({ role }) => role === "number" || role === "taken").length;
  const keys = make("div", { className: "keys" }, ...buttons.map((each) => (each.role === "words" ? wordsForm : answerButton)(each)));
  const narrow = buttons.length > 7 || buttons[0]?.role === "rule";
  keys.dataset.across = numbers ? (numbers <= 16 ? 4 : numbers <= 25 ? 5 : 7) : narrow ? 3 : 2;
  const said = make("div", { className: "said" }, make("h2", {}, title), ...lines.map((line) => make("p", {}, line)));
  return make("div", { className: `card-of-${place}` }, said, make("time", {}), keys);
}

// Each place has its own kind of button, and takes no tap while it is changing from one lot to another.
function fill(id, parts, byOwnTap) {
  const box = part(id);
  const keyOf = ({ title, lines, buttons }) => JSON.stringify([title, lines, buttons]);
  arrange(box.firstElementChild, parts, keyOf, card);
  parts.forEach(({ seconds_left }, place) => {
    box.firstElementChild.children[place].querySelector("time").textContent = seconds_left ?? "";
  });
  const tickets = parts.map(({ buttons }) => buttons.map(({ ticket }) => ticket).join("")).join("");
  if (tickets === box.tickets) return;
  // Nobody is in a hurry to start a game, and it cannot be taken back.
  const starts = parts.some(({ place, buttons }) => place === "go" && buttons.some(({ ticket }) => !box.tickets?.includes(ticket)));
  if (box.tickets || byOwnTap) box.calmAt = performance.now() + (byOwnTap && !starts ? DOUBLE_TAP_MS : SETTLE_MS);
  box.tickets = tickets;
  const wait = tickets ? (box.calmAt ?? 0) - performance.now() : 0;
  box.disabled = wait > 0;
  clearTimeout(box.settling);
  box.settling = setTimeout(() => (box.disabled = false), wait);
}

const badge = (seat) => part("badges").content.children[seat - 1].cloneNode(true);

function seatButton({ number, label, player }) {
  const button = make("button", { type: "button", className: player ? "quiet" : "" }, badge(number), make("bdi", {}, label));
  button.onclick = () => ask({ join: { seat: number, name: remembered("name", part("name").value) ?? part("name").value } });
  return button;
}

const dueOf = ({ parts = [] }) => parts.filter(({ due, place }) => due || place === "agree").map(({ title }) => title);

function show(keypad) {
  if (dueOf(keypad).some((title) => !dueOf(shown).includes(title))) navigator.vibrate?.(BUZZ_MS);
  const before = shown;
  const byOwnTap = answered !== undefined && keypad.answered !== answered;
  shown = keypad;
  answered = keypad.answered;
  if (byOwnTap) {
    stopWaiting();
    refuse(keypad.refusal);
  }
  document.body.classList.remove("adrift");
  document.body.classList.toggle("seated", Boolean(keypad.seat));
  document.body.classList.toggle("due", keypad.parts.some(({ due }) => due));
  if (keypad.seat !== before.seat || keypad.name !== before.name) {
    part("me").replaceChildren(...(keypad.seat ? [badge(keypad.seat), make("bdi", {}, keypad.name)] : []));
  }
  const at = (...places) => keypad.parts.filter(({ place }) => places.includes(place));
  fill("agree", at("agree"), byOwnTap);
  fill("stage", at("list", "call", "go"), byOwnTap);
  fill("hand", at("hand"), byOwnTap);
  for (const place of ["head", "minor"]) {
    arrange(part(place), at(place).flatMap(({ buttons }) => buttons), ({ ticket }) => ticket, answerButton);
  }
  part("fist").hidden = keypad.sealed === null;
  part("sealed").textContent = keypad.sealed ?? "";
  part("joining").hidden = !keypad.open_seats.length;
  const freeFirst = [...keypad.open_seats].sort((a, b) => Boolean(a.player) - Boolean(b.player));
  arrange(part("seats"), freeFirst, JSON.stringify, seatButton);
  if (keypad.seat && !before.seat) stayAwake();
}

// Browsers offer this only to pages on HTTPS, or on the table's own computer.
const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", () => document.hidden || (shown.seat && stayAwake()));

line.onnews = ({ table, keypad }) => {
  if (table) part("table").innerHTML = table; // the server has escaped every name
  if (keypad) show(keypad);
};
// The buttons stay dead until the table has sent them again, since it forgets those of a lost phone.
line.onchange = (up) => {
  if (!up) document.body.classList.add("adrift");
  answered = undefined;
  stopWaiting();
};
line.onlost = () => refuse("The table may not have heard that. Look, and try again.");

// The hand shows only under a thumb, since the neighbours are close.
for (const [event, open] of [["pointerdown", true], ["pointerup", false], ["pointerleave", false], ["pointercancel", false]]) {
  part("fist").addEventListener(event, () => part("fist").classList.toggle("open", open));
}
part("fist").oncontextmenu = () => false;

part("name").value = remembered("name") ?? "";
