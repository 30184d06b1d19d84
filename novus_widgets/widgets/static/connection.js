// The line to the kernel: one change at a time, plotly.js once a page, and a notice when it is down.

const PATIENCE_MS = 6000;
const TICK_MS = 2000;
const CALM_MS = 10000;

// What the server says of a kernel: its state, "gone", or null if it does not answer.
async function askServer({ id, serverSettings: { baseUrl, token } }) {
  const headers = { "X-XSRFToken": document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "" };
  if (token) headers.Authorization = `token ${token}`;
  try {
    // Merely watching must not keep a Binder server alive.
    const address = `${baseUrl}api/kernels/${id}?no_track_activity=1`;
    const reply = await fetch(address, { headers, cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) });
    if (reply.status === 404 || reply.status === 424) return "gone"; // 424: Binder's server has stopped
    return reply.ok ? (await reply.json()).execution_state : null;
  } catch {
    return null;
  }
}

// One watch a kernel serves all its widgets. The websocket alone cannot be trusted: it stays open
// when an idle kernel is stopped, and may seem open after a phone has been locked.
function watchKernel(kernel) {
  const watches = (window.novusKernelWatches ??= new WeakMap());
  if (watches.has(kernel)) return watches.get(kernel);
  const watch = { lines: new Set(), said: null, leftAt: 0 };
  let askedAt = Date.now();
  let reconnectedAt = 0;
  let isAsking = false;

  async function tick() {
    const isOver = kernel.isDisposed || watch.said === "gone";
    if (isOver && !watch.lines.size) clearInterval(timer);
    const isStuck = () => kernel.connectionStatus !== "connected" || [...watch.lines].some((line) => line.isOverdue());
    const isDue = isStuck() || Date.now() - askedAt > CALM_MS;
    if (isDue && !isAsking && !document.hidden && watch.lines.size && !isOver) {
      isAsking = true;
      watch.said = await askServer(kernel);
      [isAsking, askedAt] = [false, Date.now()];
      const isThere = watch.said !== null && watch.said !== "gone";
      const isWorking = watch.said === "busy" && kernel.connectionStatus === "connected";
      if (isThere && !isWorking && isStuck() && Date.now() - reconnectedAt > 2 * PATIENCE_MS) {
        reconnectedAt = Date.now();
        kernel.reconnect().catch(() => {});
      }
    }
    watch.lines.forEach((line) => line.check());
  }

  const timer = setInterval(tick, TICK_MS);
  // Voila drops the kernel as soon as a link is followed, which is no cause for a notice.
  addEventListener("beforeunload", () => (watch.leftAt = Date.now()), true);
  watches.set(kernel, watch);
  return watch;
}

// Sends changes in order. While the kernel works on one, a newer value for a control replaces
// the one that is waiting, so dragging a slider never queues up stale redraws.
function connect(model, onState) {
  const view = Math.random().toString(36).slice(2);
  const kernel = model.widget_manager?.kernel;
  const watch = kernel ? watchKernel(kernel) : { lines: new Set() };
  const waiting = [];
  let sending = null;
  let sentAt = 0;
  let number = 0;
  let downSince = 0;
  let restarted = false;

  function transmit() {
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
    sentAt = Date.now();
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

  const isOverdue = () => sending !== null && Date.now() - sentAt > PATIENCE_MS;

  function state() {
    if (restarted || watch.said === "gone" || kernel?.isDisposed || kernel?.status === "dead") return "stopped";
    if (!downSince && !isOverdue()) return sending ? "sending" : "ready";
    if (!downSince && kernel?.status === "busy" && watch.said !== "idle") return "working";
    return Date.now() - (downSince || sentAt) > 4 * PATIENCE_MS ? "lost" : "reconnecting";
  }

  function check() {
    const isDown = kernel && kernel.connectionStatus !== "connected";
    // The kernel ignores a change that it has already made, so sending it again is safe.
    if (downSince && !isDown && sending) transmit();
    downSince = isDown ? downSince || Date.now() : 0;
    const isLeaving = kernel?.isDisposed && Date.now() - watch.leftAt < 2 * PATIENCE_MS;
    if (!isLeaving) onState(state());
  }

  function noteRestart(_, status) {
    restarted ||= status.endsWith("restarting");
  }

  const line = { check, isOverdue };
  watch.lines.add(line);
  kernel?.statusChanged.connect(noteRestart);
  kernel?.connectionStatusChanged.connect(check);
  return {
    view,
    send,
    acknowledge,
    isPending: (control) => [sending, ...waiting].some((each) => each?.message.control === control),
    stop() {
      watch.lines.delete(line);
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

// Starting plotly.js freezes the page for a second or so. A tap already made gets its answer first.
async function afterAnswers() {
  const pause = () => new Promise((resolve) => setTimeout(resolve, 100));
  do await pause();
  while (document.querySelector('.nw-panel[data-state="sending"]'));
  await pause(); // for the answer to be painted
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
  await afterAnswers();
  await import(url);
  URL.revokeObjectURL(url);
  shared.resolve((window.novusPlotly = window.Plotly));
}
