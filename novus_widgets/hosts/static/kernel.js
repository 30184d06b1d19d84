// The queue to the kernel: what state it is in, and mending it.

const PATIENCE_MS = 6000;
const TICK_MS = 2000;
const CALM_MS = 10000;

// What the server says of a kernel: its state, "gone", "server gone", or null if it does not answer.
async function askServer({ id, serverSettings: { baseUrl, token } }) {
  const headers = { "X-XSRFToken": document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "" };
  if (token) headers.Authorization = `token ${token}`;
  try {
    // Merely watching must not keep a Binder server alive.
    const address = `${baseUrl}api/kernels/${id}?no_track_activity=1`;
    const reply = await fetch(address, { headers, cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) });
    if (reply.status === 404) return "gone";
    if (reply.status === 424) return "server gone"; // as Binder puts it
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
  const watch = { queues: new Set(), said: "idle", leftAt: 0 };
  let askedAt = Date.now();
  let reconnectedAt = 0;
  let isAsking = false;

  async function tick() {
    // The server is still asked after its kernel has gone, since the way back depends on it.
    const isOver = watch.said === "server gone";
    if ((kernel.isDisposed || watch.said?.endsWith("gone")) && !watch.queues.size) clearInterval(timer);
    const isStuck = () => kernel.connectionStatus !== "connected" || [...watch.queues].some((queue) => queue.isOverdue());
    const isDue = (isStuck() && watch.said !== "gone") || Date.now() - askedAt > CALM_MS;
    if (isDue && !isAsking && !document.hidden && watch.queues.size && !isOver) {
      isAsking = true;
      watch.said = await askServer(kernel);
      [isAsking, askedAt] = [false, Date.now()];
      const isThere = watch.said !== null && !watch.said.endsWith("gone") && !kernel.isDisposed;
      const isWorking = watch.said === "busy" && kernel.connectionStatus === "connected";
      if (isThere && !isWorking && isStuck() && Date.now() - reconnectedAt > 2 * PATIENCE_MS) {
        reconnectedAt = Date.now();
        kernel.reconnect().catch(() => {});
      }
    }
    watch.queues.forEach((queue) => queue.check());
  }

  const timer = setInterval(tick, TICK_MS);
  // Voila drops the kernel as soon as a link is followed, which is no cause for a notice.
  addEventListener("beforeunload", () => (watch.leftAt = Date.now()), true);
  watches.set(kernel, watch);
  return watch;
}

// A queue that also knows whether its kernel is there.
function connect(model, onState, extraFields) {
  const kernel = model.widget_manager?.kernel;
  const watch = kernel ? watchKernel(kernel) : { queues: new Set() };
  const queue = openQueue(post, extraFields, check);
  let downSince = 0;
  let restarted = false;

  function post(message, buffers) {
    try {
      model.send(message, undefined, buffers);
    } catch {
      // The kernel is gone, and check() says so.
    }
  }

  const isOverdue = () => queue.sentAt() > 0 && Date.now() - queue.sentAt() > PATIENCE_MS;

  function state() {
    if (restarted || watch.said?.endsWith("gone") || kernel?.isDisposed || kernel?.status === "dead") return "stopped";
    if (!downSince && !isOverdue()) return queue.sentAt() ? "sending" : "ready";
    if (!downSince && kernel?.status === "busy" && watch.said !== "idle") return "working";
    return Date.now() - (downSince || queue.sentAt()) > 4 * PATIENCE_MS ? "lost" : "reconnecting";
  }

  function check() {
    const isDown = kernel && kernel.connectionStatus !== "connected";
    // The kernel ignores a change that it has already made, so sending it again is safe.
    if (downSince && !isDown) queue.transmit();
    downSince = isDown ? downSince || Date.now() : 0;
    const isLeaving = kernel?.isDisposed && Date.now() - watch.leftAt < 2 * PATIENCE_MS;
    if (!isLeaving) onState(state(), watch.said !== null && watch.said !== "server gone");
  }

  function noteRestart(_, status) {
    restarted ||= status.endsWith("restarting");
  }

  const watched = { check, isOverdue };
  watch.queues.add(watched);
  kernel?.statusChanged.connect(noteRestart);
  kernel?.connectionStatusChanged.connect(check);
  return {
    ...queue,
    stop() {
      watch.queues.delete(watched);
      kernel?.statusChanged.disconnect(noteRestart);
      kernel?.connectionStatusChanged.disconnect(check);
    },
  };
}
