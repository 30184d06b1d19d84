// Shows the HTML that the kernel draws, and reports what the user does with its controls.

const TYPING_MS = 300;
const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 16;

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
    const mayRepeat = button?.matches("[data-repeats], [data-step]") && placeOf(button) === last?.place;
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

function listen(root, send, typing) {
  // A tap reports the button as it was at pointerdown, in case a redraw comes before the click.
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

  function draw(screen) {
    const wanted = document.createElement("template");
    wanted.innerHTML = screen.html;
    root.dataset.serial = screen.serial;
    const isEditing = (input) => typing.has(input) || host.isPending(input.dataset.control);
    reveal(() => morphChildren(root, wanted.content, isEditing));
    charts.update();
  }

  function receive(message, buffers) {
    if (message.plotly) receivePlotly(buffers[0]);
    if (message.download && message.view === host.view) download(message.download, buffers[0]);
  }

  guardDoubleTaps(root);
  listen(root, host.send, typing);
  host.start(root, draw, receive);
  return () => {
    host.stop();
    charts.stop();
  };
}

export default { render };
