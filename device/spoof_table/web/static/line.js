// The line to the table, which pushes its changes down it. It mends itself.
const RETRY_MS = 500;
const SILENCE_MS = 4500; // the table speaks at least every 2 s

class Line {
  onnews = () => {};
  onchange = () => {};
  #hello;
  #socket;
  #timer;

  constructor(hello) {
    this.#hello = { ...hello, guest_pass: document.querySelector("meta[name=guest-pass]").content };
    // A line that has been through a lock or a change of network can look open and be dead.
    const afresh = () => document.hidden || this.open();
    document.addEventListener("visibilitychange", afresh);
    addEventListener("online", afresh);
    addEventListener("pageshow", ({ persisted }) => persisted && afresh());
    this.open();
  }

  open() {
    this.#drop();
    const socket = (this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}/line`));
    let up = false;
    socket.onopen = () => socket.send(JSON.stringify(this.#hello));
    socket.onmessage = ({ data }) => {
      this.#openAgainIn(SILENCE_MS);
      if (!up) this.onchange((up = true));
      const news = JSON.parse(data);
      if (news.shut_out) location.reload();
      else this.onnews(news);
    };
    socket.onclose = () => {
      this.onchange(false);
      this.#openAgainIn(RETRY_MS);
    };
    this.#openAgainIn(SILENCE_MS);
  }

  // Nothing is kept to be sent later, when it might answer another question.
  send(request) {
    const open = this.#socket.readyState === WebSocket.OPEN;
    if (open) this.#socket.send(JSON.stringify(request));
    return open;
  }

  #drop() {
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.onchange(false);
  }

  #openAgainIn(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.open(), ms);
  }
}
