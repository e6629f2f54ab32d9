// Builds elements. Strings become text nodes, so nobody's words are ever parsed as markup.
export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  fill(node, ...children);
  return node;
}

// Replaces a node's children, leaving out false, null and undefined.
export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child !== false && child != null));
}

export const byId = (id) => document.getElementById(id);

// True for the Enter that confirms Japanese or Chinese input. Safari reports only the key code.
export const composing = (event) => event.isComposing || event.keyCode === 229;

// Keeps the newest message in view when the log grows or its box shrinks, as under a phone's keyboard.
export function followEnd(scroller) {
  const observer = new ResizeObserver(() => (scroller.scrollTop = scroller.scrollHeight));
  for (const node of [scroller, ...scroller.children]) observer.observe(node);
}

export const points = (number) => number.toLocaleString("en", { maximumFractionDigits: 2 }).replace("-", "−");
