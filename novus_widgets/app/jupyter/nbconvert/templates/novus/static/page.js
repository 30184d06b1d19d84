// What the players' view does before Voila starts.

// The server calls this while a slow cell runs.
window.voila_heartbeat = () => {};

// A cookie has taken over from the token. Left in the address, it would get pasted into a chat.
{
  const address = new URL(location.href);
  if (address.searchParams.has("token")) {
    address.searchParams.delete("token");
    history.replaceState(null, "", address);
  }
}

// Voila stops the kernel when the page is left, so the Back button must not restore a dead page.
addEventListener("pageshow", (event) => event.persisted && location.reload());

// If the connection fails before any widget is drawn, there is no widget to say so.
addEventListener("load", () =>
  setTimeout(() => {
    const again = Object.assign(document.createElement("a"), { href: "", textContent: "Load it again" });
    document.querySelector(".starting").replaceChildren("This page is slow to start. ", again);
  }, 45000),
);
