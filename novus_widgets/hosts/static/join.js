// What joins a widget to any host: drawing its screens, storing what they order, and catching up.

// So that a bookmark, a reload or "Add to Home Screen" has things as they now are.
function keepInAddress(words) {
  const address = new URL(location.href);
  for (const [key, word] of Object.entries(words)) {
    if (word) address.searchParams.set(key, word);
    else address.searchParams.delete(key);
  }
  if (address.href !== location.href) history.replaceState(history.state, "", address);
}

// Starting plotly.js freezes the page for a second or so. A tap already made gets its answer first.
async function afterAnswers() {
  const pause = () => new Promise((resolve) => setTimeout(resolve, 100));
  do await pause();
  while (document.querySelector('.nw-panel[data-state="sending"]'));
  await pause(); // for the answer to be painted
}

const wasReloaded = () => performance.getEntriesByType("navigation")[0]?.type === "reload";

// `host` gives what differs:
//   firstMessage    a promise of when to speak first, if this widget has to
//   connect         opens its queue, given a listener for the queue's state and `extraFields`
//   extraFields     what more goes with each message
//   onState, onDrawn, storagePrefix, isBusy
function join(model, el, host) {
  const screen = () => model.get("_screen");
  const listeners = new AbortController();
  let root, onScreen, onMessage;
  let isWaitingToSpeak = Boolean(host.firstMessage);

  function onState(state, ...more) {
    const isCalculating = state === "sending" && screen().isWorking;
    el.dataset.state = isWaitingToSpeak && state === "ready" ? "sending" : isCalculating ? "calculating" : state;
    root.inert = state === "stopped";
    host.onState(state, ...more);
  }

  const storage = watchStorage(host.storagePrefix, catchUp);
  const queue = host.connect(onState, () => ({ storage: storage.news(), ...host.extraFields() }));

  // A message with no control has Python look at what is stored, go on with its long work, and draw again.
  function catchUp() {
    if (!isWaitingToSpeak && el.dataset.state !== "stopped") queue.send({}, { replaces: true });
  }

  function draw(isFirst) {
    // Stored before it is shown, so that whatever the user has seen confirmed is safe.
    storage.carryOut(screen().storage, isFirst === true);
    queue.acknowledge(screen().handled);
    // Python does long work a moment at a time, so that Stop and other taps are heard in between.
    if (screen().isWorking && !queue.sentAt()) catchUp();
    onScreen(screen(), () => host.onDrawn(root));
  }

  function start(...given) {
    [root, onScreen, onMessage] = given;
    model.on("change:_screen", draw);
    model.on("msg:custom", onMessage);
    draw(true);
    host.firstMessage?.then(() => {
      isWaitingToSpeak = false;
      catchUp();
    });
    const onReturn = () => screen().isStored && !document.hidden && catchUp();
    addEventListener("focus", onReturn, { signal: listeners.signal });
    document.addEventListener("visibilitychange", onReturn, { signal: listeners.signal });
  }

  return {
    view: queue.view,
    send: queue.send,
    isPending: queue.isPending,
    ask: (message) => model.send({ ...message, view: queue.view }),
    isBusy: host.isBusy,
    start,
    stop() {
      model.off("change:_screen", draw);
      model.off("msg:custom", onMessage);
      listeners.abort();
      storage.stop();
      queue.stop();
    },
  };
}
