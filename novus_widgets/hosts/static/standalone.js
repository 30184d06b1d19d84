// A widget's host on a page without Jupyter: the live site, and the pages of `novus-workbook play`.

// Returns the part of anywidget's model interface that our widgets use. `host` gives:
//   send            takes a message, and a file that goes with it, to Python
//   firstMessage    a promise of when the widget may speak first
//   isRestarted     whether Python started anew under this page
//   viewStates      what the widget showed before that
//   onViewStates    hears of what it shows now
//   pageOf          the address of a chapter
//   storagePrefix
function modelOf(host) {
  const listeners = { "change:_screen": new Set(), "msg:custom": new Set() };
  let screen;
  return {
    ...host,
    get: () => screen,
    on: (event, listener) => listeners[event].add(listener),
    off: (event, listener) => listeners[event].delete(listener),
    hear(news, data) {
      if (news.message) return listeners["msg:custom"].forEach((listener) => listener(news.message, [data]));
      screen = news.screen;
      if (Object.keys(screen.handled).length) host.onViewStates(screen.viewStates);
      listeners["change:_screen"].forEach((listener) => listener());
    },
  };
}

// Returns a function that loads plotly.js once, when the promise `mayLoad` allows it.
function plotlyLoader(src, mayLoad) {
  let loading;
  async function load() {
    await mayLoad;
    await afterAnswers();
    const script = Object.assign(document.createElement("script"), { src });
    await new Promise((onload, onerror) => document.head.append(Object.assign(script, { onload, onerror })));
    return (window.novusPlotly = window.Plotly);
  }
  return () =>
    (loading ??= load()).catch(() => {
      loading = undefined; // the next change tries again
      return new Promise(() => {});
    });
}

// It also gives the model its `queue`.
function joinHost(model, el) {
  const screen = () => model.get("_screen");
  let { viewStates } = model;

  return join(model, el, {
    firstMessage: screen().isStored || viewStates ? model.firstMessage : null,
    storagePrefix: model.storagePrefix,
    connect(onState, extraFields) {
      const post = (message, buffers) => model.send(message, buffers?.[0]);
      model.queue = openQueue(post, extraFields, () => onState(model.queue.sentAt() ? "sending" : "ready"));
      return { ...model.queue, stop() {} };
    },
    extraFields() {
      const told = { isReload: wasReloaded() || model.isRestarted, viewStates };
      viewStates = undefined;
      return told;
    },
    onState() {},
    onDrawn(root) {
      for (const link of root.querySelectorAll('a[href$=".ipynb"]:not([href*="/"])')) {
        link.href = model.pageOf(link.getAttribute("href").replace(/\.ipynb$/, ""));
      }
      keepInAddress(screen().address);
    },
  });
}
