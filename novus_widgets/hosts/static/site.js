// A widget's host on the live site. app/live/static/page.js gives it its `model`.

function joinHost(model, el) {
  const screen = () => model.get("_screen");
  let viewStates = model.viewStates; // what this widget showed before Python was restarted
  const mustSpeakFirst = screen().isStored || viewStates;

  return join(model, el, {
    firstMessage: mustSpeakFirst ? model.cellsHaveRun : null,
    // Several sites may share a host name, as on GitHub Pages, and each has its own characters.
    storagePrefix: `novus-workbook@${new URL(".", location.href).pathname}:`,
    connect(onState, extraFields) {
      const post = (message, buffers) => model.send(message, buffers?.[0]);
      const queue = openQueue(post, extraFields, () => onState(queue.sentAt() ? "sending" : "ready"));
      return { ...queue, stop() {} };
    },
    extraFields() {
      const told = { isReload: wasReloaded() || model.isRestarted, viewStates };
      viewStates = undefined;
      return told;
    },
    onState() {},
    onDrawn(root) {
      for (const link of root.querySelectorAll('a[href$=".ipynb"]')) {
        link.href = model.pageOf(link.getAttribute("href").replace(/\.ipynb$/, ""));
      }
      keepInAddress(screen().address);
    },
  });
}
