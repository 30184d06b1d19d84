// Shows the HTML that the kernel draws, and reports what the user does with its controls.

const TYPING_MS = 300;
const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 16;
const LONGEST_PRESS_MS = 2000;
const CLICK_MS = 150; // on a phone, the click comes a moment after the finger has left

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

function toggleFullScreen(panel) {
  if (document.fullscreenElement) document.exitFullscreen();
  else panel.requestFullscreen?.();
}

// The second tap of a double tap is ignored, even if the page has changed in between. On a button that
// repeats it is flagged and sent to Python instead, since only Python knows what the first tap did.
const secondTaps = new WeakSet();

function guardDoubleTaps(root) {
  let last = null;
  const placeOf = (button) => `${button.closest("[data-key]")?.dataset.key} ${button.dataset.step}`;
  const guard = (event) => {
    if (!event.detail) return; // from the keyboard
    const button = event.target.closest("button");
    const isNear = last && Math.hypot(event.clientX - last.x, event.clientY - last.y) < DOUBLE_TAP_PX;
    // Some phones do not count taps in `event.detail`.
    const isQuickTouch = event.pointerType !== "mouse" && isNear && event.timeStamp - last.at < DOUBLE_TAP_MS;
    const mayRepeat = button?.matches("[data-repeats], [data-step], [data-pad]") && placeOf(button) === last?.place;
    if (last && (event.detail > 1 || isQuickTouch)) secondTaps.add(event);
    if (secondTaps.has(event) && !mayRepeat) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = button && { x: event.clientX, y: event.clientY, at: event.timeStamp, place: placeOf(button) };
    }
  };
  root.addEventListener("click", guard, true);
}

// Returns a function that runs a redraw now, or after the tap that is under way. A redraw in between
// could move the control away, so that the tap would be lost or would land on another one.
function betweenTaps(root) {
  let timer = null;
  let waiting = null;
  const release = () => {
    const redraw = waiting;
    timer = waiting = null;
    redraw?.();
  };
  const releaseIn = (ms) => {
    clearTimeout(timer);
    timer = setTimeout(release, ms);
  };
  root.addEventListener("pointerdown", ({ target }) => {
    if (target.closest("button, a, label, summary, input[type=text]")) releaseIn(LONGEST_PRESS_MS);
  });
  for (const [name, ms] of Object.entries({ pointerup: CLICK_MS, pointercancel: 0, click: 0 })) {
    root.addEventListener(name, () => timer && releaseIn(ms), true);
  }
  return (redraw) => {
    waiting = redraw;
    if (!timer) release();
  };
}

// The keys that a phone's number pad lacks act on their box, which keeps the focus and so the pad.
function listenToPadKeys(root) {
  root.addEventListener("mousedown", (event) => event.target.matches("[data-pad]") && event.preventDefault());
  root.addEventListener("click", (event) => {
    const { pad } = event.target.dataset;
    if (!pad) return;
    event.stopImmediatePropagation();
    const input = event.target.closest(".nw-control").querySelector("input");
    if (pad === "Enter") return input.dispatchEvent(new KeyboardEvent("keydown", { key: pad, bubbles: true }));
    if (pad !== "±") input.setRangeText(pad === "Space" ? " " : pad, input.selectionStart, input.selectionEnd, "end");
    else input.value = /^[-−]/.test(input.value) ? input.value.slice(1) : `-${input.value.replace(/^[+0]+/, "")}`;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

function listen(root, send, typing, isRedrawing) {
  // A tap reports the button as it was at pointerdown, in case a long press outlasts a redraw.
  let aim = null;
  const aimAt = (button) => ({
    button,
    message: { control: button.dataset.control, value: button.value, seen: Number(root.dataset.serial) },
  });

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
    if (target.type !== "text" && target.type !== "textarea") return;
    clearTimeout(typing.get(target));
    const { eager } = target.dataset;
    const isReady = eager === "text" || (eager === "number" && /^[+-]?\d+$/.test(target.value));
    typing.set(target, isReady ? setTimeout(() => report(target), TYPING_MS) : 0);
  });
  root.addEventListener("change", ({ target }) => {
    if (target.type === "file") upload(target);
    else if (target.matches("select[data-control], [type=checkbox][data-control]")) report(target);
  });
  root.addEventListener("focusout", ({ target }) => typing.has(target) && !isRedrawing() && commit(target));
  root.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (key === "Enter" && target.type === "text" && target.dataset.control) typing.has(target) && commit(target);
    else if (key === "Enter" && target.dataset.command) {
      send({ control: target.dataset.command, value: target.value });
      target.value = "";
    } else if (target.role === "spinbutton" && (key === "ArrowUp" || key === "ArrowDown")) {
      step(target, key === "ArrowUp" ? 1 : -1);
    } else return;
    event.preventDefault();
    event.stopPropagation();
  });
  root.addEventListener("pointerdown", ({ target }) => {
    const button = target.closest("button");
    aim = button && aimAt(button);
  });
  root.addEventListener("click", (event) => {
    if (event.target.ariaDisabled === "true") event.preventDefault();
    const button = event.target.closest("button");
    if (!button) return;
    const { message } = event.detail && aim?.button === button ? aim : aimAt(button);
    [...typing.keys()].forEach(commit); // on a phone, tapping a button fires no focusout
    if (button.dataset.step) step(button.parentElement.querySelector("input"), +button.dataset.step);
    else if ("fullScreen" in button.dataset) toggleFullScreen(root.parentElement);
    else if ("copy" in button.dataset) copy(button);
    else if (button.dataset.control) send({ ...message, isDouble: secondTaps.has(event) });
  });
}

// While an answer is worked out anew, its place keeps its height, or the controls below it would move
// under the user's finger.
function keepingHeights(root, isWorking, redraw) {
  const heights = new Map(isWorking ? [...root.querySelectorAll(".nw-group")].map((each) => [each, each.offsetHeight]) : []);
  redraw();
  for (const { parentElement: place, classList } of root.querySelectorAll(".nw-running")) {
    if (heights.has(place)) place.style[classList.contains("nw-brief") ? "height" : "minHeight"] = `${heights.get(place)}px`;
  }
}

async function render({ model, el }) {
  const notice = Object.assign(document.createElement("div"), { className: "nw-notice", hidden: true });
  const root = document.createElement("div");
  notice.setAttribute("role", "alert");
  el.classList.add("nw-panel");
  el.append(notice, root);

  const typing = new Map();
  const host = await joinHost(model, el, notice);
  const reveal = watchReveals(root, host.isPending);
  const charts = watchCharts(root, () => loadPlotly(host));
  const afterTap = betweenTaps(root);
  const unanswered = new Set();
  let isRedrawing = false;

  function send(message, options) {
    unanswered.add(message.control);
    host.send(message, options);
  }

  function forget(input) {
    clearTimeout(typing.get(input));
    typing.delete(input);
  }

  // What was typed for one fighter must not go to the next, when someone else's step brings them up.
  function abandon(input) {
    forget(input);
    if (input.dataset.command) input.value = "";
    if (input.matches("select, [type=text]")) input.blur();
  }

  function draw(screen, onDrawn) {
    // After the user's own change, what they have typed ahead is meant for the new screen.
    const onNewMeaning = unanswered.size ? () => {} : abandon;
    for (const control of unanswered) if (!host.isPending(control)) unanswered.delete(control);
    afterTap(() => {
      const wanted = document.createElement("template");
      wanted.innerHTML = screen.html;
      root.dataset.serial = screen.serial;
      const isEditing = (input) => typing.has(input) || host.isPending(input.dataset.control);
      isRedrawing = true;
      try {
        reveal(() => keepingHeights(root, screen.isWorking, () => morph(root, wanted.content, isEditing, onNewMeaning)));
      } finally {
        isRedrawing = false;
      }
      for (const input of typing.keys()) if (!input.isConnected) forget(input);
      charts.update();
      onDrawn();
    });
  }

  function receive(message, buffers) {
    if (message.plotly) receivePlotly(buffers[0]);
    if (message.download && message.view === host.view) download(message.download, buffers[0]);
  }

  guardDoubleTaps(root);
  listenToPadKeys(root);
  listen(root, send, typing, () => isRedrawing);
  host.start(root, draw, receive);
  return () => {
    host.stop();
    charts.stop();
  };
}

export default { render };
