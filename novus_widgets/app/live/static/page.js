// Starts a live page's worker, replaces each saved output with its widget, and restarts the worker
// if it dies. The export defines SITE above this.

const MOST_STARTS = 3; // in a row, with no tap between them
const page = JSON.parse(document.getElementById("cells").textContent);
const status = document.getElementById("waking");
// An iPad says that it is a Mac.
const isIOS = /iPhone|iPad|iPod/.test(navigator.userAgent) || (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);
const places = new Map(); // by widget id
const viewStates = new Map();
let starts = 0;
let isRestarted = false;

function say(text, withReload) {
  status.hidden = !text;
  status.replaceChildren(text);
  if (!withReload) return;
  const again = Object.assign(document.createElement("button"), { textContent: withReload, onclick: () => location.reload() });
  status.append(" ", again);
}

// A chapter loads its charts at once. The play page loads them after Python has started.
let letChartsLoad;
const chartsMayLoad = new Promise((resolve) => (letChartsLoad = resolve));
const loadPlotly = plotlyLoader("assets/plotly.min.js", chartsMayLoad);

// Keeps the visible content in place while content above it grows. Safari has no scroll anchoring.
function withScrollAnchor(change) {
  const seen = [...document.querySelectorAll("main > *")].find((each) => each.getBoundingClientRect().bottom > 0);
  const before = seen?.getBoundingClientRect().top;
  change();
  if (seen && scrollY) scrollBy(0, seen.getBoundingClientRect().top - before);
}

function modelIn(worker, id, cellsHaveRun) {
  return modelOf({
    firstMessage: cellsHaveRun,
    isRestarted,
    viewStates: viewStates.get(id),
    // Several sites may share a host name, as on GitHub Pages, and each has its own characters.
    storagePrefix: `novus-workbook@${new URL(".", location.href).pathname}:`,
    pageOf: (stem) => SITE.pages[stem] ?? `${stem}.html`,
    onViewStates: (states) => viewStates.set(id, states),
    send(message, data) {
      if (message.control) [starts, isRestarted] = [0, false];
      if (message.control && status.dataset.passing) say("");
      worker.postMessage({ widget: id, message, data });
    },
  });
}

async function mount(id, model) {
  const place = places.get(id);
  const el = document.createElement("div");
  const stop = await render({ model, el });
  place.stop();
  place.stop = stop;
  withScrollAnchor(() => place.element.replaceChildren(el));
  place.element.inert = false;
  place.element.classList.add("awake");
}

function wake() {
  const worker = new Worker(`assets/worker.js?v=${SITE.version}`, { type: "module" });
  const lock = `novus-worker-${Math.random()}`;
  const models = new Map();
  const doing = isRestarted ? "The dice stopped. Starting them again" : "Getting the dice ready";
  let onAwake;
  const cellsHaveRun = new Promise((resolve) => (onAwake = resolve));
  let isOver = false;

  function stopped(why) {
    if (isOver) return;
    isOver = true;
    worker.terminate();
    console.warn("Python stopped:", why);
    for (const { element } of places.values()) element.inert = element.classList.contains("awake");
    isRestarted ||= models.size > 0;
    if (starts === MOST_STARTS - 1) viewStates.clear(); // one of them may be the cause
    if (starts < MOST_STARTS) return wake();
    letChartsLoad();
    const cause = String(why ?? "a script did not load").trim().split("\n").at(-1).slice(0, 200);
    say(`The dice could not start. The first visit needs a connection and a recent browser. (${cause})`, "Try again");
  }

  worker.onerror = (event) => stopped(event.message);
  worker.onmessage = ({ data: { news: text, data } }) => {
    const news = JSON.parse(text);
    if (news.stopped) stopped(news.stopped);
    else if (news.isLocked) navigator.locks.request(lock, () => stopped("its worker has gone"));
    else if (news.fetched) say(news.fetched < 100 ? `${doing}: ${news.fetched}% loaded…` : `${doing}…`);
    else if (news.isAwake) {
      onAwake();
      awake();
    }
    for (const id of news.widgets?.filter((each) => places.has(each)) ?? []) {
      const isNew = !models.has(id);
      if (isNew) models.set(id, modelIn(worker, id, cellsHaveRun));
      models.get(id).hear(news, data);
      if (isNew) mount(id, models.get(id));
    }
  };

  starts += 1;
  delete status.dataset.passing;
  say(`${doing}…`);
  const env = { ...SITE.env, NOVUS_SITE: new URL(".", location.href).href, QUERY_STRING: location.search.slice(1) };
  worker.postMessage({ site: SITE, page, env, lock, isIOS });
}

let isOutdated = false;
let wrongFile = "";
let isAwake = false;

function showUpdateStatus() {
  if (isOutdated) say("This site has been updated.", "Load the new one");
  else if (wrongFile && isAwake) {
    say(`This site cannot update or work offline, since its file ${wrongFile} is missing or was changed. If this keeps happening, tell your GM.`);
    status.dataset.passing = "yes";
  }
}

async function awake() {
  isAwake = true;
  say(isRestarted ? "The dice are back. If your last tap shows no result, tap again." : "");
  if (isRestarted) status.dataset.passing = "yes";
  showUpdateStatus();
  // Wait before downloading the rest of the site, so that it does not delay the first roll.
  await new Promise((resolve) => setTimeout(resolve, 1000));
  await afterAnswers();
  letChartsLoad();
  navigator.serviceWorker?.controller?.postMessage("keep everything");
}

// Registers the service worker before anything is downloaded, so that no file is fetched twice.
async function goOffline({ serviceWorker }) {
  if (!serviceWorker) return; // it needs HTTPS or localhost
  let hadOne = Boolean(serviceWorker.controller);
  const changed = new Promise((resolve) => {
    serviceWorker.addEventListener("controllerchange", () => {
      if (hadOne) isOutdated = true;
      else if (starts) serviceWorker.controller.postMessage("keep everything");
      hadOne = true;
      showUpdateStatus();
      resolve();
    });
  });
  serviceWorker.addEventListener("message", ({ data }) => {
    if (!data.wrongFile) return (document.documentElement.dataset.offline = "ready");
    wrongFile = data.wrongFile;
    showUpdateStatus();
  });
  serviceWorker.startMessages();
  const registering = serviceWorker.register("service-worker.js").catch(() => null);
  if (hadOne) return;
  const registration = await registering;
  if (registration && !registration.active) await Promise.race([changed, new Promise((resolve) => setTimeout(resolve, 5000))]);
}

for (const element of document.querySelectorAll(".output")) {
  const charts = watchCharts(element, loadPlotly);
  charts.update();
  if (page.widgets.includes(element.dataset.widget)) places.set(element.dataset.widget, { element, stop: charts.stop });
}
if (page.chartsWait !== true) letChartsLoad();
if (places.size) say("Getting the dice ready…");
goOffline(navigator).then(places.size ? wake : awake);
