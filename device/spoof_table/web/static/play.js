// A phone as a keypad. The table says which buttons there are, and this only draws them.
const SETTLE_MS = 350; // a tap this soon after a button appears was aimed at what was there before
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

function answerButton({ ticket, label, look }) {
  const button = make("button", { type: "button", className: `${look} settling`, disabled: true }, label);
  setTimeout(() => {
    button.disabled = look === "taken";
    button.classList.remove("settling");
  }, SETTLE_MS);
  button.onclick = () => ask({ tap: { ticket } }) && button.classList.add("tapped");
  return button;
}

const badge = (seat) => part("badges").content.children[seat - 1].cloneNode(true);

function seatButton({ number, label, player }) {
  const button = make("button", { type: "button", className: player ? "quiet" : "" }, badge(number), make("bdi", {}, label));
  button.onclick = () => ask({ join: { seat: number, name: remembered("name", part("name").value) ?? part("name").value } });
  return button;
}

function show(keypad) {
  if (keypad.due && !(shown.due && shown.title === keypad.title)) navigator.vibrate?.(BUZZ_MS);
  const before = shown;
  shown = keypad;
  if (answered !== undefined && keypad.answered !== answered) {
    stopWaiting();
    refuse(keypad.refusal);
  }
  answered = keypad.answered;
  document.body.classList.remove("adrift");
  document.body.classList.toggle("seated", Boolean(keypad.seat));
  part("keypad").classList.toggle("due", keypad.due);
  if (keypad.seat !== before.seat || keypad.name !== before.name) {
    part("me").replaceChildren(...(keypad.seat ? [badge(keypad.seat), make("bdi", {}, keypad.name)] : []));
  }
  part("title").textContent = keypad.title;
  arrange(part("lines"), keypad.lines, String, (said) => make("p", {}, said));
  const looking = (...looks) => keypad.buttons.filter(({ look }) => looks.includes(look));
  const numbers = looking("number", "taken");
  part("numbers").dataset.across = numbers.length <= 16 ? 4 : numbers.length <= 25 ? 5 : 7;
  for (const [box, buttons] of [["numbers", numbers], ["answers", looking("ok", "option")], ["minor", looking("minor")]]) {
    arrange(part(box), buttons, ({ ticket }) => ticket, answerButton);
  }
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

part("name").value = remembered("name") ?? "";
