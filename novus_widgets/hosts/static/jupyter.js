// A widget's host in JupyterLab, Jupyter Notebook or Voila: its screens, its messages and the way back.

// Voila borrows JupyterLab's class names, but only it marks the body.
const inVoila = () => "voila" in document.body.dataset;

// anywidget gives a model two seconds to start. One that missed them, because the page was busy,
// drops every message from the kernel for good. Says whether this one had to be made to listen again.
async function mendModel(proxy) {
  const model = await proxy.widget_manager.get_model(proxy.get("_screen").model);
  try {
    await model._handle_comm_msg({ content: { data: { method: "none" } } });
    return false;
  } catch {
    const plain = Object.getPrototypeOf(Object.getPrototypeOf(model));
    model.comm.on_msg(plain._handle_comm_msg.bind(model));
    return true;
  }
}

// Where the same things can be had again: on this server while it lives, or else on a new Binder.
function wakeLink({ wake, binder }, baseUrl, isServerThere) {
  const query = wake.query ? `?${wake.query}` : "";
  if (isServerThere || !binder) {
    return inVoila() ? (wake.stem ? `${wake.stem}.ipynb` : location.pathname) + query : "";
  }
  const here = decodeURIComponent(location.pathname.slice(new URL(baseUrl, location.href).pathname.length));
  const path = wake.stem ? `voila/render/workbooks/${wake.stem}.ipynb${query}` : here + (inVoila() ? query : "");
  return `${binder}?urlpath=${encodeURIComponent(path)}`;
}

function showNotice(notice, state, screen, href) {
  const stopped = screen.binder
    ? "This page has gone to sleep: Binder stops it after 10 idle minutes."
    : "This page has gone to sleep.";
  const texts = {
    working: "Working…",
    reconnecting: "The connection dropped. Reconnecting…",
    lost: `No answer yet. Check your connection.${screen.binder ? " Binder also stops a page after 10 idle minutes." : ""}`,
    stopped,
  };
  const text = texts[state] ?? "";
  if (notice.dataset.shows === (text && text + href)) return;
  notice.dataset.shows = text && text + href;
  notice.hidden = !text;
  notice.replaceChildren(text);
  if (state !== "lost" && state !== "stopped") return;
  if (!href) return notice.append(" Choose Run ▸ Run All Cells to start it again.");
  const link = Object.assign(document.createElement("a"), { href, className: "nw-wake" });
  link.textContent = screen.wake.query || screen.isStored ? "Wake it up, with your settings" : "Wake it up";
  link.addEventListener("click", (event) => event.stopPropagation());
  notice.append(" ", link);
}

// JupyterLab and Jupyter Notebook open a notebook in a tab of its own, so a plain relative link would miss it.
function linkChapters(root, model) {
  const registry = model.widget_manager?.rendermime;
  if (inVoila() || !registry?.resolver || !registry.linkHandler) return;
  for (const link of root.querySelectorAll('a[href$=".ipynb"]:not([target])')) {
    registry.resolver
      .resolveUrl(link.getAttribute("href"))
      .then((path) => registry.linkHandler.handleLink(link, decodeURIComponent(path)));
  }
}

// This is answered after the cells that are waiting to run, which so see what their code made.
function afterWaitingCells(kernel) {
  const waited = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  return Promise.race([kernel.requestKernelInfo().catch(() => {}), waited]);
}

async function joinHost(model, el, notice) {
  const kernel = model.widget_manager?.kernel;
  const screen = () => model.get("_screen");
  const mustSpeakFirst = kernel && ((await mendModel(model)) || screen().isStored);
  el.dataset.lmSuppressShortcuts = "true"; // or JupyterLab would take Space, Enter and the arrows

  return join(model, el, {
    firstMessage: mustSpeakFirst ? afterWaitingCells(kernel) : null,
    storagePrefix: "novus-workbook:",
    connect: (onState, extraFields) => connect(model, onState, extraFields),
    extraFields: () => ({ isReload: wasReloaded() }),
    isBusy: () => kernel?.status === "busy",
    onState(state, isServerThere) {
      showNotice(notice, state, screen(), wakeLink(screen(), kernel?.serverSettings.baseUrl ?? "/", isServerThere));
    },
    onDrawn(root) {
      linkChapters(root, model);
      if (inVoila()) keepInAddress(screen().address);
    },
  });
}
