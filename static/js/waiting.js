// Tells the server that someone is at the waiting room, and moves on when their game starts.
const BEAT_MS = 2000;

const room = document.getElementById("waiting");
const limit = Number(room.dataset.limit);
const began = Date.now() - Number(room.dataset.waited) * 1000;

function showTime() {
  const waited = (Date.now() - began) / 1000;
  const left = Math.max(0, Math.round(limit - waited));
  room.querySelector("progress").value = waited;
  document.getElementById("time-left").textContent =
    left > 90 ? `${Math.ceil(left / 60)} minutes` : `${left} second${left === 1 ? "" : "s"}`;
}

async function beat() {
  const offline = document.getElementById("offline");
  try {
    const options = { method: "POST", signal: AbortSignal.timeout(3 * BEAT_MS) };
    const { stage, url } = await (await fetch(room.dataset.heartbeat, options)).json();
    if (stage !== "waiting") return location.replace(url);
    offline.hidden = true;
  } catch {
    offline.hidden = false;
  }
  setTimeout(beat, BEAT_MS);
}

addEventListener("pagehide", () => {
  navigator.sendBeacon(room.dataset.heartbeat, new URLSearchParams({ gone: "1" }));
});
showTime();
setInterval(showTime, 1000);
beat();
