// The line to the kernel: one change at a time, plotly.js once a page, and a notice when it is down.

const PATIENCE_MS = 6000;

// Sends changes in order. While the kernel works on one, a newer value for a control replaces
// the one that is waiting, so dragging a slider never queues up stale redraws.
function connect(model, onState) {
  const view = Math.random().toString(36).slice(2);
  const kernel = model.widget_manager?.kernel;
  const waiting = [];
  let sending = null;
  let sentAt = 0;
  let number = 0;
  let downSince = 0;
  let restarted = false;

  function transmit() {
    sentAt = Date.now();
    try {
      model.send(sending.message, undefined, sending.buffers);
    } catch {
      // The kernel is gone, and check() says so.
    }
  }

  function next() {
    if (sending || !waiting.length) return;
    sending = waiting.shift();
    Object.assign(sending.message, { view, number: ++number });
    transmit();
  }

  function send(message, { buffers, replaces } = {}) {
    const last = waiting.at(-1);
    if (replaces && last?.message.control === message.control) waiting.pop();
    waiting.push({ message, buffers });
    next();
    check();
  }

  function acknowledge(handled) {
    if (sending && handled[view] >= sending.message.number) sending = null;
    next();
    check();
  }

  function state() {
    if (restarted || kernel?.isDisposed || kernel?.status === "dead") return "stopped";
    if (downSince) return Date.now() - downSince > 4 * PATIENCE_MS ? "lost" : "reconnecting";
    if (!sending) return "ready";
    if (Date.now() - sentAt < PATIENCE_MS) return "sending";
    return kernel?.status === "busy" ? "working" : "lost";
  }

  function check() {
    const isDown = kernel && kernel.connectionStatus !== "connected";
    // The kernel ignores a change that it has already made, so sending it again is safe.
    if (downSince && !isDown && sending) transmit();
    downSince = isDown ? downSince || Date.now() : 0;
    onState(state());
  }

  // A locked phone drops the connection, and Jupyter gives up after a few tries.
  function wake() {
    if (kernel && !kernel.isDisposed && kernel.connectionStatus === "disconnected") {
      kernel.reconnect().catch(() => {});
    }
    if (sending && state() === "lost" && !downSince) model.send(sending.message, undefined, sending.buffers);
    check();
  }

  function noteRestart(_, status) {
    restarted ||= status.endsWith("restarting");
  }

  const timer = setInterval(wake, 2000);
  kernel?.statusChanged.connect(noteRestart);
  kernel?.connectionStatusChanged.connect(check);
  return {
    view,
    send,
    acknowledge,
    isPending: (control) => [sending, ...waiting].some((each) => each?.message.control === control),
    stop() {
      clearInterval(timer);
      kernel?.statusChanged.disconnect(noteRestart);
      kernel?.connectionStatusChanged.disconnect(check);
    },
  };
}

// Asks the kernel for the plotly.js in its own wheel. One request serves the whole page.
function loadPlotly(model) {
  const shared = (window.novusPlotlyLoader ??= { patience: 2 * PATIENCE_MS });
  shared.promise ??= new Promise((resolve) => (shared.resolve = resolve));
  shared.model = model; // the newest widget is the likeliest to have a living kernel
  if (shared.timer === undefined) askForPlotly(shared);
  return shared.promise;
}

function askForPlotly(shared) {
  shared.timer = setTimeout(() => askForPlotly(shared), shared.patience);
  const kernel = shared.model.widget_manager?.kernel;
  if (shared.asked && kernel?.status === "busy") return; // the request is still in its queue
  if (shared.asked) shared.patience = Math.min(2 * shared.patience, 60000);
  shared.asked = true;
  try {
    shared.model.send({ want: "plotly" });
  } catch {
    // Asked again when the timer runs out.
  }
}

async function receivePlotly(packed) {
  const shared = window.novusPlotlyLoader;
  if (!shared || shared.received) return;
  shared.received = true;
  clearTimeout(shared.timer);
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  // Hiding `define` keeps RequireJS from catching the library.
  const parts = ["var define, module, exports;\n", await new Response(unpacked).blob()];
  const url = URL.createObjectURL(new Blob(parts, { type: "text/javascript" }));
  await import(url);
  URL.revokeObjectURL(url);
  shared.resolve((window.novusPlotly = window.Plotly));
}
