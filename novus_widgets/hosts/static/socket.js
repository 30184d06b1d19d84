// A websocket that comes back by itself. app/table/messages.py is the server's half.

const CLOSING = { left: 4000, malformed: 4400, gone: 4404, tooLarge: 4413, failed: 4500, full: 4503, overLimit: 1009 };
const QUIET_MS = 4000; // before a ping
const ANSWER_MS = 8000;
const ANSWER_ON_RETURN_MS = 2000;
const FIRST_RETRY_MS = 100;
const LAST_RETRY_MS = 3000;

function readFrame(frame) {
  if (typeof frame === "string") return [JSON.parse(frame)];
  const end = new Uint8Array(frame).indexOf(10);
  return [JSON.parse(new TextDecoder().decode(frame.slice(0, end))), frame.slice(end + 1)];
}

// `address()` gives where to connect each time. `onDown(code)` has the closing code, if there was one.
function keepSocket({ address, onOpen, onNews, onDown }) {
  let socket = null;
  let timer; // for whatever comes next: a retry, a ping, or giving up on its answer
  let retryMs = FIRST_RETRY_MS;
  let openedAt = Infinity;

  const isOpen = () => socket?.readyState === WebSocket.OPEN;

  function after(ms, action) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  function connect() {
    socket = new WebSocket(address());
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      openedAt = Date.now();
      after(QUIET_MS, ping);
      onOpen();
    };
    socket.onmessage = ({ data }) => {
      after(QUIET_MS, ping);
      if (data !== "pong") onNews(...readFrame(data));
    };
    socket.onclose = ({ code }) => retry(code);
    after(ANSWER_MS, retry);
  }

  // A socket may seem open long after a phone was locked or changed its network.
  function ping(patienceMs = ANSWER_MS) {
    if (isOpen()) socket.send("ping");
    after(patienceMs, retry);
  }

  function abandon(code) {
    clearTimeout(timer);
    if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close(code);
    socket = null;
  }

  function retry(code) {
    abandon();
    // A socket that is refused as soon as it opens must not reset the backoff.
    if (Date.now() - openedAt > LAST_RETRY_MS) retryMs = FIRST_RETRY_MS;
    openedAt = Infinity;
    after(code === CLOSING.gone ? 0 : retryMs * (0.75 + Math.random() / 2), connect);
    retryMs = Math.min(2 * retryMs, LAST_RETRY_MS);
    onDown(code);
  }

  function checkNow() {
    if (document.hidden) return;
    if (isOpen()) return ping(ANSWER_ON_RETURN_MS);
    abandon();
    connect();
  }

  document.addEventListener("visibilitychange", checkNow);
  addEventListener("online", checkNow);
  addEventListener("pageshow", ({ persisted }) => persisted && checkNow());
  addEventListener("pagehide", ({ persisted }) => abandon(persisted ? undefined : CLOSING.left));
  connect();

  return {
    // A message for a socket that is down is dropped. Its queue sends it again.
    send(message, data) {
      const text = JSON.stringify(message);
      if (isOpen()) socket.send(data ? new Blob([text, "\n", data]) : text);
    },
  };
}
