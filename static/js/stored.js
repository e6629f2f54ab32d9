// A JSON value that outlives a reload. A frame may be refused storage; it then lasts for the page.
export function stored(name, initial) {
  let value = initial;
  const areas = ["sessionStorage", "localStorage"];
  for (const area of areas) {
    try {
      const text = window[area].getItem(name);
      if (text === null) continue;
      value = JSON.parse(text);
      break;
    } catch {
      // Try the next area.
    }
  }
  return {
    get: () => value,
    set(next) {
      value = next;
      for (const area of areas) {
        try {
          window[area].setItem(name, JSON.stringify(next));
        } catch {
          // The other area, or memory, still has it.
        }
      }
    },
  };
}
