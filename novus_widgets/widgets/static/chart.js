// Draws every element with a data-figure, in the page's own colors.
// The static export uses this file too, with plotly.js already loaded.

function themed(element, layout) {
  const style = getComputedStyle(element);
  const axis = { gridcolor: "rgba(128,128,128,0.25)", linecolor: "rgba(128,128,128,0.6)" };
  return {
    ...layout,
    width: element.clientWidth,
    height: element.clientHeight,
    margin: { l: 8, r: 8, t: layout.annotations?.length ? 22 : 8, b: 8 },
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    font: { color: style.color, family: style.fontFamily, size: 12 },
    template: { data: { bar: [{ error_x: { color: style.color } }] } }, // gray would be lost on a bar
    dragmode: false,
    ...(element.previousElementSibling?.matches(".nw-legend") && { showlegend: false }),
    xaxis: { ...axis, ...layout.xaxis },
    yaxis: { ...axis, ...layout.yaxis },
  };
}

// Keeps the charts below `root` drawn. Call `update` after their figures change.
function watchCharts(root, loadPlotly) {
  const drawn = new Map();
  const resizes = new ResizeObserver((entries) => entries.forEach((entry) => draw(entry.target)));
  const themes = new MutationObserver(() => setTimeout(update, 50));
  const scheme = matchMedia("(prefers-color-scheme: dark)");

  async function draw(element) {
    if (!element.clientWidth || element.closest("details:not([open])")) return; // it is not visible yet
    const Plotly = window.novusPlotly ?? (await loadPlotly());
    const state = [element.dataset.figure, element.clientWidth, getComputedStyle(element).color].join();
    if (!drawn.has(element) || drawn.get(element) === state || !element.clientWidth) return;
    drawn.set(element, state);
    const { data, layout } = JSON.parse(element.dataset.figure);
    await Plotly.react(element, data, themed(element, layout), { displayModeBar: false });
    element.dispatchEvent(new Event("nw-drawn", { bubbles: true }));
  }

  function forget(element) {
    resizes.unobserve(element);
    drawn.delete(element);
    window.novusPlotly?.purge(element);
  }

  function update() {
    for (const element of drawn.keys()) if (!root.contains(element)) forget(element);
    for (const element of root.querySelectorAll("[data-figure]")) {
      if (!drawn.has(element)) {
        drawn.set(element, "");
        resizes.observe(element);
      }
      draw(element);
    }
  }

  function stop() {
    [...drawn.keys()].forEach(forget);
    themes.disconnect();
    scheme.removeEventListener("change", update);
    root.removeEventListener("toggle", update, true);
  }

  themes.observe(document.body, { attributeFilter: ["data-jp-theme-name", "data-jp-theme-light"] });
  scheme.addEventListener("change", update);
  root.addEventListener("toggle", update, true);
  return { update, stop };
}
