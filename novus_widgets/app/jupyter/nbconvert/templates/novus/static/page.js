// What the players' view does before Voila starts.

// The server calls this while a slow cell runs.
window.voila_heartbeat = () => {};

// Remove two parameters from the address. A cookie now holds the token, which could otherwise get
// pasted into a chat. A link's roster or fight has been read, and a reload must not bring back that
// older copy.
{
  const address = new URL(location.href);
  for (const key of ["token", "kept"]) address.searchParams.delete(key);
  history.replaceState(null, "", address);
}

// A kernel left running for each chapter read would soon fill Binder's memory. Voila asks to shut
// it down when the page is left, but the server refuses that without this cookie, which only
// JupyterLab's pages set.
const xsrf = () => document.cookie.match(/\b_xsrf=([^;]*)/)?.[1];
const baseUrl = document.currentScript.dataset.baseUrl;
if (!xsrf()) {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const hex = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  document.cookie = `_xsrf=${hex}; path=${baseUrl}; samesite=lax`;
}

// Voila waits for "beforeunload", which not every phone sends, and only listens once it has started.
let hasVoilaAsked = false;
addEventListener("beforeunload", () => (hasVoilaAsked = Boolean(window.jupyterapp)));
addEventListener("pagehide", () => {
  const config = document.getElementById("jupyter-config-data");
  if (hasVoilaAsked || !config) return;
  const address = `${baseUrl}voila/api/shutdown/${JSON.parse(config.textContent).kernelId}`;
  navigator.sendBeacon(address, new URLSearchParams({ _xsrf: xsrf() }));
});

// The kernel ends when the page is left, so the Back button must not restore a dead page.
addEventListener("pageshow", (event) => event.persisted && location.reload());
