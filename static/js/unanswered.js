// Keeps a study's count of unanswered messages fresh, on its tab and in the window's title, where
// it shows while the researcher works in another tab.
const EVERY_MS = 10_000;
const badge = document.getElementById("unanswered");
const title = document.title;

function show(count) {
  badge.hidden = !count;
  badge.firstElementChild.textContent = count;
  document.title = count ? `(${count}) ${title}` : title;
}

async function refresh() {
  try {
    const response = await fetch(badge.dataset.url, { redirect: "manual" });
    if (response.ok) show((await response.json()).count);
  } catch {
    // The server is out of reach, so the last count stays until it is back.
  }
  setTimeout(refresh, EVERY_MS);
}

show(Number(badge.firstElementChild.textContent));
setTimeout(refresh, EVERY_MS);
