// Shows the widget of a page that `novus-workbook play` serves, and says when it is disconnected.

const TITLE = document.title;
const PASSING_MS = 6000;
const SAYS = {
  down: "The connection dropped. Reconnecting…",
  full: "The table is full. Close another tab of the workbook, or ask another player to close one. This page will then open.",
  failed: "This page could not be drawn. Trying again…",
  refused: "The table's key has changed. Scan the GM's QR code again, or open the whole address that their terminal shows.",
  back: "The page is back. If your last tap shows no result, tap again.",
};
const PAGE_IS_OVER = [CLOSING.gone, CLOSING.malformed, CLOSING.tooLarge, CLOSING.overLimit, CLOSING.failed];

const settings = document.body.dataset;
const place = document.querySelector(".output");
const status = document.getElementById("connection");
const loadPlotly = plotlyLoader(settings.plotly);
const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

let id = newId();
let model = null; // of the server's page of that id, from its first screen on
let viewStates;
let isDown = true;
let hasLostTaps = false;
let isRestarted = false;
let passing;

function say(what) {
  clearTimeout(passing);
  const text = SAYS[what] ?? "";
  if (status.textContent !== text) status.textContent = text;
  status.hidden = !text;
  status.dataset.says = what;
}

// For a player who is looking at the map, or at another tab of the browser.
function announceTurn(el) {
  const isUp = Boolean(el.querySelector('[data-key="group:Your turn"]'));
  if (isUp && document.title === TITLE && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(300);
  document.title = isUp ? `Your turn · ${TITLE}` : TITLE;
}

// A page that is new replaces the old one only once it has taken in the browser's storage and the
// view states, so that the user never sees it as it starts.
async function mount(own) {
  const el = document.createElement("div");
  const stop = await render({ model: own, el });
  own.stop = stop;

  function showIfReady() {
    if (own !== model || el.isConnected || el.dataset.state !== "ready") return;
    place.replaceChildren(el);
    place.inert = false;
    say(isRestarted && settings.role !== "tv" ? "back" : "");
    if (!hasLostTaps) passing = setTimeout(say, PASSING_MS, "");
    hasLostTaps = false;
  }

  own.on("change:_screen", showIfReady);
  own.on("change:_screen", () => announceTurn(el));
  showIfReady();
}

function openModel() {
  const own = modelOf({
    firstMessage: Promise.resolve(),
    isRestarted,
    viewStates,
    storagePrefix: "novus-workbook:", // as in jupyter.js, since the chapters share this storage
    pageOf: (stem) => `${settings.chapters}${stem}.ipynb`,
    onViewStates: (states) => (viewStates = states),
    send(message, data) {
      if (message.control && status.dataset.says === "back") say("");
      if (own === model) socket.send(message, data);
    },
  });
  return own;
}

// Taps that are still waiting go with the page. On a new one, the same id may mean another control.
function forgetPage(code) {
  if (code !== CLOSING.gone && place.inert) viewStates = undefined; // they may be the cause
  hasLostTaps ||= Boolean(model?.queue?.hasTaps());
  model?.stop?.();
  isRestarted = place.inert = place.childElementCount > 0;
  [id, model] = [newId(), null];
}

// A script cannot see why a socket was refused, but the same cookie opens the page itself.
async function isRefused() {
  const reply = await fetch(location.pathname, { method: "HEAD" }).catch(() => null);
  return reply?.status === 403;
}

const socket = keepSocket({
  address: () => `${location.origin.replace("http", "ws")}${location.pathname}/${model ? "resume" : "open"}/${id}${location.search}`,
  onOpen: () => model?.queue?.transmit(),
  onNews(news, data) {
    const isNew = !model;
    model ??= openModel();
    if (isDown && !isNew && !place.inert) say("");
    isDown = false;
    model.hear(news, data);
    if (isNew) mount(model);
  },
  async onDown(code) {
    isDown = true;
    if (PAGE_IS_OVER.includes(code)) forgetPage(code);
    const known = { [CLOSING.full]: "full", [CLOSING.failed]: "failed" }[code];
    if (known || status.dataset.says !== "refused") say(known ?? "down");
    if (!(code > CLOSING.left) && (await isRefused()) && isDown) say("refused");
  },
});

// A link's roster or fight is read once, and a reload must not bring back that older copy.
keepInAddress({ kept: "" });
