// Keeps a championship's pages up to date, and fits the big screen to its television.
const LOOK_EVERY_MS = 2000;
const TURN_EVERY_MS = 10000;
const BIGGEST_VH = 6;
const SMALLEST_FOR_A_NAME_VH = 2.6; // below this a long name is cut short instead

const editionAt = document.querySelector("[data-edition]").dataset.edition;
const parts = () => [...document.querySelectorAll("[data-part]")];
const shown = new Map(parts().map((part) => [part.dataset.part, gist(part)]));

// A form's tokens are new on every fetch, so they are left out.
function gist(part) {
  const copy = part.cloneNode(true);
  copy.querySelectorAll("input[type=hidden]").forEach((input) => input.remove());
  return copy.innerHTML;
}

function beingFilledIn(part) {
  return [...part.querySelectorAll("input:not([type=hidden]), select")].some(
    (field) =>
      field === document.activeElement ||
      field.checked ||
      (field.type !== "checkbox" && field.value !== (field.defaultValue ?? "")),
  );
}

// The server draws each part, and has escaped every name. Returns whether all are up to date.
function swapParts(page) {
  let all = true;
  for (const part of parts()) {
    const fresh = page.querySelector(`[data-part="${part.dataset.part}"]`);
    if (gist(fresh) === shown.get(part.dataset.part)) continue;
    if (beingFilledIn(part)) {
      all = false;
      continue;
    }
    shown.set(part.dataset.part, gist(fresh));
    const open = [...part.querySelectorAll("details")].map((details) => details.open);
    part.innerHTML = fresh.innerHTML;
    part.querySelectorAll("details").forEach((details, at) => (details.open = open[at]));
  }
  return all;
}

async function fetched(address) {
  const reply = await fetch(address, { signal: AbortSignal.timeout(8000) });
  // A restart has signed the organiser out. Asked for afresh, the page asks for the PIN.
  if (reply.status === 403) location.replace(location.href);
  if (!reply.ok) throw new Error(reply.statusText);
  return reply.text();
}

async function follow(seen) {
  if (!document.hidden) {
    try {
      const edition = await fetched(editionAt);
      if (shown.size && edition !== seen) {
        const page = new DOMParser().parseFromString(await fetched(location.href), "text/html");
        if (!page.querySelector("[data-part]")) return location.reload(); // the night has ended
        if (swapParts(page)) seen = edition;
        showScreenful();
      }
      document.querySelector("main").classList.remove("stale");
    } catch {
      document.querySelector("main").classList.add("stale");
    }
  }
  setTimeout(follow, LOOK_EVERY_MS, seen);
}

// Pages turn by the clock, so a new result does not send the screen back to the first.
function showScreenful() {
  const all = [...document.querySelectorAll(".screenful")];
  const due = all[Math.floor(Date.now() / TURN_EVERY_MS) % all.length];
  if (!due) return;
  all.forEach((screenful) => (screenful.hidden = screenful !== due));
  const tooTall = () => due.scrollHeight > due.clientHeight;
  const right = (element) => element.getBoundingClientRect().right;
  const names = [...due.querySelectorAll("li > span > bdi, h2 > span")];
  const cutShort = () => names.some((name) => right(name) > right(name.parentElement) + 1);
  for (let size = BIGGEST_VH; size > 1; size *= 0.95) {
    due.style.fontSize = `${size}vh`;
    if (!tooTall() && (size < SMALLEST_FOR_A_NAME_VH || !cutShort())) break;
  }
}

function turnPages() {
  showScreenful();
  setTimeout(turnPages, TURN_EVERY_MS - (Date.now() % TURN_EVERY_MS));
}

// What is typed on a card outlives the page, but never hides a result that has come in since.
function keepDraft(card) {
  for (const cell of card.querySelectorAll("[data-saved]")) {
    const key = `${card.dataset.card} ${cell.name}`;
    const [saved, typed] = JSON.parse(sessionStorage.getItem(key) ?? "[]");
    if (saved !== cell.dataset.saved) sessionStorage.removeItem(key);
    else if (typed !== cell.value) {
      cell.value = typed;
      document.querySelector("[data-unsaved]").hidden = false;
    }
    cell.oninput = () => sessionStorage.setItem(key, JSON.stringify([cell.dataset.saved, cell.value]));
  }
}

const card = document.querySelector("[data-card]");
if (card) keepDraft(card);
if (card || shown.size) follow();
if (document.body.classList.contains("wall")) {
  turnPages();
  document.fonts.ready.then(showScreenful);
  addEventListener("resize", showScreenful);
}
