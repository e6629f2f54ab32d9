// A socket that reconnects, and an outbox that keeps each message until the server answers it.
import { stored } from "./stored.js";

const GONE = 4404;
const SILENCE_MS = 12000;

export class Line {
  // Handlers: open(), message(data), status(name), refused(reason, message), outbox().
  constructor(path, handlers) {
    this.url = `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${path}`;
    this.handlers = handlers;
    this.kept = stored(`outbox:${path}`, []);
    this.failures = 0;
    window.addEventListener("online", () => this.connect());
    window.addEventListener("offline", () => this.handlers.status("offline"));
    this.connect();
  }

  get outbox() {
    return this.kept.get();
  }

  connect() {
    if (this.socket) {
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
    }
    this.socket = new WebSocket(this.url);
    this.socket.onopen = () => {
      this.failures = 0;
      this.handlers.status("online");
      this.handlers.open();
      this.resend();
    };
    this.socket.onmessage = (event) => this.receive(JSON.parse(event.data));
    this.socket.onclose = (event) => {
      clearTimeout(this.timer);
      if (event.code === GONE) this.handlers.status("gone");
      else this.retry(Math.min(4000, 250 * 2 ** this.failures) * (0.5 + Math.random()));
    };
    this.watch();
  }

  retry(delay) {
    this.failures += 1;
    this.handlers.status("offline");
    this.timer = setTimeout(() => this.connect(), delay);
    if (this.failures % 4 === 0) this.checkPage();
  }

  // A refused handshake looks just like an outage, so ask whether this page still exists for us.
  async checkPage() {
    const answer = await fetch(location.href, { redirect: "manual" }).catch(() => null);
    if (answer?.type === "opaqueredirect" || [403, 404].includes(answer?.status)) this.handlers.status("gone");
  }

  // Behind a proxy a dead socket can look open, so silence counts as a close.
  watch() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.retry(0), SILENCE_MS);
  }

  receive(data) {
    this.watch();
    if (data.type === "ping") {
      this.tell({ type: "pong" });
      this.resend();
    }
    const message = this.outbox.find((kept) => kept.key === data.key);
    if (data.type === "ack") this.settle(data.key);
    else if (data.type === "refused") {
      if (!data.retry) this.settle(data.key);
      this.handlers.refused(data.reason, data.retry ? undefined : message);
    } else this.handlers.message(data);
  }

  // Sends a message that may be lost.
  tell(message) {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  // Sends a message that must arrive. Its key lets the server store a resend once.
  post(message) {
    const bytes = crypto.getRandomValues(new Uint8Array(12));
    const key = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    this.kept.set([...this.outbox, { ...message, key }]);
    if (this.outbox.length === 1) this.resend();
    this.handlers.outbox();
  }

  // Only the oldest is in flight, so a message that has to be retried is never overtaken.
  resend() {
    if (this.outbox.length) this.tell(this.outbox[0]);
  }

  settle(key) {
    if (!this.outbox.some((kept) => kept.key === key)) return;
    this.kept.set(this.outbox.filter((kept) => kept.key !== key));
    this.resend();
    this.handlers.outbox();
  }
}
