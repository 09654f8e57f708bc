// Keeps a live part of the page up to date. The server draws it, and has escaped every name.
function watch(part) {
  const line = new Line({});
  line.onnews = ({ table }) => table && (part.innerHTML = table);
  line.onchange = (up) => part.classList.toggle("stale", !up);
}

document.querySelectorAll("[data-pushed]").forEach(watch);

// A Pi has no clock of its own, and the landlord's phone has a good one.
const CLOCK_ERROR_S = 120;

function offerTheTime(part) {
  const slowBy = Date.now() / 1000 - Number(part.dataset.tableTime);
  const minutes = Math.round(Math.abs(slowBy) / 60);
  const [count, unit] =
    minutes < 120 ? [minutes, "minutes"]
    : minutes < 2880 ? [Math.round(minutes / 60), "hours"]
    : [Math.round(minutes / 1440), "days"];
  part.querySelector("[data-clock-error]").textContent = `${count} ${unit} ${slowBy > 0 ? "slow" : "fast"}`;
  part.hidden = Math.abs(slowBy) < CLOCK_ERROR_S;
  part.addEventListener("submit", ({ target }) => (target.time.value = Math.round(Date.now() / 1000)));
}

document.querySelectorAll("[data-table-time]").forEach(offerTheTime);
