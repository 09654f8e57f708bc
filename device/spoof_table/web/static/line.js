// The line to the table, which pushes its changes down it. It mends itself.
// A television's browser may be old, so this keeps to the JavaScript of 2017.
const RETRY_MS = 500;
const SOCKET_OPENS_MS = 1500; // Safari may leave one opening for ever
const SILENCE_MS = 4500; // the table speaks at least every 2 s

// As much of a WebSocket as a line needs, made of plain requests.
class PolledSocket {
  constructor() {
    this.ending = new AbortController();
    this.sent = Promise.resolve();
    this.listen();
  }

  async ask(method, address, body) {
    const reply = await fetch(address, { method, body, signal: this.ending.signal });
    if (!reply.ok) throw new Error(reply.statusText);
    return reply.text();
  }

  async listen() {
    try {
      this.address = await this.ask("POST", "/line");
      this.onopen();
      for (;;) {
        const data = await this.ask("GET", this.address);
        this.onmessage({ data });
      }
    } catch (error) {
      this.onclose();
    }
  }

  // Each waits for the one before, so none overtakes another, or follows one that has failed.
  send(text) {
    this.sent = this.sent.then(() => this.ask("POST", this.address, text));
    this.sent.catch(() => this.onclose());
  }

  close() {
    this.ending.abort();
    if (this.address) fetch(this.address, { method: "DELETE", keepalive: true }).catch(() => {});
  }
}

// A page sets these, and calls `send`:
//   onnews(news)  the table has said something
//   onchange(up)  the line has come up, or gone down
//   onlost()      a request may not have reached the table; it is never sent later
class Line {
  constructor(hello) {
    const guest_pass = document.querySelector("meta[name=guest-pass]").content;
    this.hello = JSON.stringify(Object.assign({ guest_pass }, hello));
    this.onnews = this.onchange = this.onlost = () => {};
    // A line that has been through a lock or a change of network can look open and be dead.
    document.addEventListener("visibilitychange", () => this.open());
    addEventListener("online", () => this.open());
    addEventListener("pageshow", ({ persisted }) => persisted && this.open());
    addEventListener("pagehide", () => this.drop());
    this.open();
  }

  // Requests arrive in the order in which they are sent. Returns whether this one has left.
  send(request) {
    if (this.up) {
      this.socket.send(JSON.stringify(request));
      this.sent += 1;
    } else this.onlost();
    return this.up;
  }

  // A WebSocket is tried first, unless only plain requests have worked. Then each in turn.
  open(polled = this.pollingWorks && !this.socketWorks) {
    this.drop();
    if (document.hidden) return; // on Safari, its socket can hang that of another tab
    const address = `${location.origin.replace("http", "ws")}/line`;
    const socket = (this.socket = polled ? new PolledSocket() : new WebSocket(address));
    const again = () => this.open(this.up ? undefined : !polled);
    socket.onopen = () => {
      socket.send(this.hello);
      this.after(SILENCE_MS, again);
    };
    socket.onmessage = ({ data }) => {
      const news = JSON.parse(data);
      this.after(SILENCE_MS, again);
      if (news.shut_out) return location.reload();
      this[polled ? "pollingWorks" : "socketWorks"] = true;
      if (news.heard) this.heard = news.heard;
      if (!this.up) this.onchange((this.up = true));
      this.onnews(news);
    };
    socket.onclose = () => {
      const next = this.up ? undefined : !polled;
      this.drop();
      this.after(RETRY_MS, () => this.open(next));
    };
    this.after(polled ? SILENCE_MS : SOCKET_OPENS_MS, again);
  }

  drop() {
    const { socket, sent, heard } = this;
    clearTimeout(this.timer);
    Object.assign(this, { socket: null, up: false, sent: 0, heard: 0 });
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = () => {};
    socket.close();
    this.onchange(false);
    if (sent > heard) this.onlost();
  }

  after(ms, job) {
    clearTimeout(this.timer);
    this.timer = setTimeout(job, ms);
  }
}
