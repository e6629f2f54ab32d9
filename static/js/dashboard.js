// Applies each poll in place, so that focus, scrolling, selections and open details survive it.
const live = document.getElementById("live");
const stale = document.getElementById("stale");

const alike = (one, other) => one.nodeName === other.nodeName && one.id === other.id;

function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  // Kept nodes are never moved, because moving one takes the focus from it.
  const wanted = new Set([...fresh.children].map((child) => child.id));
  for (const child of [...old.children]) if (child.id && !wanted.has(child.id)) child.remove();
  let next = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    let match = next;
    while (match && !alike(match, child) && (child.id || !match.id)) match = match.nextSibling;
    if (!match || !alike(match, child) || (!child.id && match !== next && !child.tagName)) {
      old.insertBefore(child, next);
      continue;
    }
    while (next !== match) next = dropped(next);
    patch(match, child);
    next = match.nextSibling;
  }
  while (next) next = dropped(next);
}

function dropped(node) {
  const after = node.nextSibling;
  node.remove();
  return after;
}

const atEnd = (log) => log.scrollHeight - log.scrollTop - log.clientHeight < 40;

document.addEventListener("htmx:beforeRequest", (event) => {
  if (document.hidden || !live?.checked) event.preventDefault();
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const old = detail.elt.firstElementChild;
  // An error page, or no answer at all, holds no such part.
  const fresh = new DOMParser().parseFromString(detail.xhr.responseText, "text/html").getElementById(old.id);
  stale.hidden = Boolean(fresh);
  if (!fresh) return;
  const following = [...old.querySelectorAll("[data-follow]")].filter(atEnd);
  patch(old, fresh);
  for (const log of following) log.scrollTop = log.scrollHeight;
});

if (live) for (const log of document.querySelectorAll("[data-follow]")) log.scrollTop = log.scrollHeight;
