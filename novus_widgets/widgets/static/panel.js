// Shows the HTML that the kernel draws, and reports what the user does with its controls.

const TYPING_MS = 300;

function download(name, data) {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(new Blob([data]));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

async function copy(button) {
  const box = button.parentElement.querySelector("input");
  box.select();
  try {
    await navigator.clipboard.writeText(box.value);
  } catch {
    document.execCommand("copy"); // a page served over plain http has no clipboard API
  }
  button.textContent = "Copied";
}

function inJupyterLab() {
  // Voila borrows JupyterLab's class names.
  return !document.body.dataset.voila && document.querySelector(".jp-LabShell") !== null;
}

function showNotice(notice, state, { binder, resume }) {
  const inLab = inJupyterLab();
  const stopped = binder
    ? "This page has gone to sleep: Binder stops it after 10 idle minutes."
    : "This page has stopped working.";
  const texts = {
    working: "Working…",
    reconnecting: "The connection dropped. Reconnecting…",
    lost: `No answer yet. Check your connection.${binder ? " Binder also stops a page after 10 idle minutes." : ""}`,
    stopped,
  };
  const text = texts[state] ?? "";
  const href = binder || resume || location.href;
  if (notice.dataset.shows === text + href) return;
  notice.dataset.shows = text + href;
  notice.hidden = !text;
  notice.replaceChildren(text);
  if (state !== "lost" && state !== "stopped") return;
  if (inLab) notice.append(" Choose Run ▸ Run All Cells to start it again.");
  if (inLab && !binder) return;
  const link = Object.assign(document.createElement("a"), { href, className: "nw-wake" });
  link.textContent = resume ? "Wake it up, with your settings" : "Wake it up";
  link.addEventListener("click", (event) => event.stopPropagation());
  notice.append(" ", link);
}

// Keeps what a Remember control holds in the browser. Storage may be off or full.
// `known` has, for each name, what was last drawn and what this page last found or put there.
function remember(root, known, send) {
  for (const { dataset } of root.querySelectorAll("[data-remember]")) {
    const { remember: name, control, value } = dataset;
    const last = known.get(name);
    if (last?.drawn === value) continue;
    const now = { drawn: value, stored: last?.stored ?? null };
    known.set(name, now);
    const isCareful = "careful" in dataset;
    try {
      const kept = localStorage.getItem(name);
      if (!last && kept !== null) {
        now.stored = kept;
        if (kept !== value) send({ control, value: kept });
      } else if (last && isCareful && kept !== last.stored && kept !== value) {
        send({ control, value: { refused: kept ?? "" } });
      } else if (last || value) {
        localStorage.setItem(name, value);
        now.stored = value;
      }
    } catch (error) {
      if (isCareful && value) send({ control, value: { refused: null } });
      else console.warn("This browser did not keep", name, error);
    }
  }
}

function listen(root, send, typing) {
  function report(input) {
    clearTimeout(typing.get(input));
    const value = input.type === "checkbox" ? input.checked : input.value;
    send({ control: input.dataset.control, value }, { replaces: true });
  }

  function commit(input) {
    report(input);
    typing.delete(input);
  }

  function step(input, by) {
    const [low, high] = [input.ariaValueMin, input.ariaValueMax].map(Number);
    const now = Number.parseInt(input.value.replace("−", "-"), 10) || 0;
    input.value = Math.min(high, Math.max(low, now + by));
    commit(input);
  }

  async function upload(input) {
    const [file] = input.files;
    if (!file) return;
    const { control, most } = input.dataset;
    if (file.size > Number(most)) send({ control, value: null });
    else send({ control, file: file.name }, { buffers: [await file.arrayBuffer()] });
    input.value = "";
  }

  root.addEventListener("input", ({ target }) => {
    if (!target.dataset.control) return;
    if (target.type === "range") return report(target);
    if (target.type !== "text") return;
    clearTimeout(typing.get(target));
    const { eager } = target.dataset;
    const isReady = eager === "text" || (eager === "number" && /^[+-]?\d+$/.test(target.value));
    typing.set(target, isReady ? setTimeout(() => report(target), TYPING_MS) : 0);
  });
  root.addEventListener("change", ({ target }) => {
    if (target.type === "file") upload(target);
    else if (target.matches("select[data-control], [type=checkbox][data-control]")) report(target);
  });
  root.addEventListener("focusout", ({ target }) => typing.has(target) && commit(target));
  root.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (key === "Enter" && target.type === "text" && target.dataset.control) commit(target);
    else if (target.role === "spinbutton" && (key === "ArrowUp" || key === "ArrowDown")) {
      step(target, key === "ArrowUp" ? 1 : -1);
    } else return;
    event.preventDefault();
    event.stopPropagation();
  });
  root.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    [...typing.keys()].forEach(commit); // a phone's buttons do not take the focus
    if (button.dataset.step) step(button.parentElement.querySelector("input"), +button.dataset.step);
    else if ("copy" in button.dataset) copy(button);
    else if (button.dataset.control) send({ control: button.dataset.control, value: button.value });
  });
}

// JupyterLab opens a notebook in a tab of its own, so a plain relative link would miss it.
function linkChapters(root, model) {
  const registry = model.widget_manager?.rendermime;
  if (!inJupyterLab() || !registry?.resolver || !registry.linkHandler) return;
  for (const link of root.querySelectorAll('a[href$=".ipynb"]:not([target])')) {
    registry.resolver
      .resolveUrl(link.getAttribute("href"))
      .then((path) => registry.linkHandler.handleLink(link, decodeURIComponent(path)));
  }
}

function render({ model, el }) {
  const notice = Object.assign(document.createElement("div"), { className: "nw-notice", hidden: true });
  const root = document.createElement("div");
  notice.setAttribute("role", "alert");
  el.classList.add("nw-panel");
  el.dataset.lmSuppressShortcuts = "true"; // or JupyterLab would take Space, Enter and the arrows
  el.append(notice, root);

  const typing = new Map();
  const remembered = new Map();
  const charts = watchCharts(root, () => loadPlotly(model));
  const line = connect(model, (state) => {
    el.dataset.state = state;
    root.inert = state === "stopped";
    showNotice(notice, state, model.get("_screen"));
  });

  function draw() {
    const screen = model.get("_screen");
    const wanted = document.createElement("template");
    wanted.innerHTML = screen.html;
    line.acknowledge(screen.handled);
    morphChildren(root, wanted.content, (input) => typing.has(input) || line.isPending(input.dataset.control));
    remember(root, remembered, line.send);
    linkChapters(root, model);
    charts.update();
  }

  function receive(message, buffers) {
    if (message.plotly) receivePlotly(buffers[0]);
    if (message.download && message.view === line.view) download(message.download, buffers[0]);
  }

  listen(root, line.send, typing);
  model.on("change:_screen", draw);
  model.on("msg:custom", receive);
  draw();
  return () => {
    model.off("change:_screen", draw);
    model.off("msg:custom", receive);
    line.stop();
    charts.stop();
  };
}

export default { render };
