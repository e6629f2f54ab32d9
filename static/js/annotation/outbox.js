// Keeps actions in the browser until the server has them. Each has a storage entry of its own, so
// two tabs never overwrite each other's, and a key, so that sending it twice stores it once.

// A batch is one transaction, and a long one would hold up live chats.
const BATCH = 20;
const LONGEST_WAIT_MS = 5000;
const TIMEOUT_MS = 20000;
const TROUBLES = {
  0: "You are signed out. Sign in again in another tab.",
  403: "The server refuses this page. Reload it, and sign in if you are asked to.",
  404: "You are no longer an annotator of this queue.",
  409: "This queue is closed.",
  412: "Someone else has signed in in this browser. Sign in as yourself in another tab.",
  503: "The server's database is out of reach.",
  507: "The server's disk is full.",
};

const newKey = () => [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("-");

// Signing in again changes the token in the cookie.
export const csrfToken = (first) => document.cookie.match(/(?:^|; )[\w-]*csrftoken=([^;]+)/)?.[1] ?? first;

export class Outbox {
  // `have()` lists the sheets at hand, `received(reply)` takes each reply, `changed()` follows all.
  constructor({ url, storage, csrf, user }, { have, received, changed }) {
    Object.assign(this, { url, csrf, user, have, received, changed });
    this.prefix = `${storage}:outbox:`;
    this.actions = this.recover();
    this.trouble = null;
    this.durable = true;
    this.failures = 0;
    addEventListener("online", () => this.send());
    addEventListener("beforeunload", (event) => {
      if (this.actions.length && (this.trouble || !this.durable)) event.preventDefault();
    });
  }

  recover() {
    try {
      const names = Object.keys(localStorage).filter((name) => name.startsWith(this.prefix));
      return names.map((name) => JSON.parse(localStorage.getItem(name))).sort((a, b) => a.order - b.order);
    } catch {
      return [];
    }
  }

  add(fields) {
    const order = Math.max(Date.now(), (this.actions.at(-1)?.order ?? 0) + 1);
    const action = { ...fields, key: newKey(), order };
    this.actions.push(action);
    try {
      localStorage.setItem(this.prefix + action.key, JSON.stringify(action));
    } catch {
      this.durable = false;
    }
    this.changed();
    if (!this.trouble) queueMicrotask(() => this.send());
  }

  forget(batch) {
    this.actions = this.actions.slice(batch.length);
    try {
      for (const { key } of batch) localStorage.removeItem(this.prefix + key);
    } catch {
      // Storage is refused, so it holds nothing.
    }
  }

  // One request at a time keeps the actions in order.
  async send() {
    if (this.sending) return;
    clearTimeout(this.timer);
    this.sending = true;
    const batch = this.actions.slice(0, BATCH);
    const { reply, trouble } = await this.post(batch);
    this.sending = false;
    this.trouble = trouble;
    this.failures = trouble ? this.failures + 1 : 0;
    if (reply) {
      this.forget(batch);
      this.received(reply);
    }
    this.changed();
    if (trouble) this.timer = setTimeout(() => this.send(), Math.min(LONGEST_WAIT_MS, 250 * 2 ** this.failures));
    else if (this.actions.length) this.send();
  }

  async post(actions) {
    try {
      const response = await fetch(`${this.url}sync/`, {
        method: "POST",
        headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken(this.csrf) },
        body: JSON.stringify({ user: this.user, actions, have: this.have() }),
        redirect: "manual",
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      if (response.ok) return { reply: await response.json() };
      return { trouble: TROUBLES[response.status] ?? `The server answers with error ${response.status}.` };
    } catch {
      return { trouble: "The server cannot be reached." };
    }
  }
}
