// Draws the page's widgets once their models have come from the kernel.
//
// Voila would draw them at once. The widget manager then looks for each model for 2 seconds, but
// not after its last pause, so one that arrives in that pause stays "not found".

addEventListener("load", async () => {
  if (!document.getElementById("too-old").hidden) return;
  const VIEW = "application/vnd.jupyter.widget-view+json";

  // Before any widget is drawn, this is the only place that can show an error.
  function offerReload(reason) {
    const again = Object.assign(document.createElement("a"), { href: "", textContent: "Load it again" });
    document.querySelector(".starting").replaceChildren(`${reason} `, again);
  }

  async function until(condition) {
    while (!condition()) await new Promise((resolve) => setTimeout(resolve, 20));
  }

  const slow = setTimeout(offerReload, 45000, "This page is slow to start.");
  await until(() => window.jupyterapp);
  const manager = window.jupyterapp.widgetManager;
  if (!manager) {
    clearTimeout(slow);
    return offerReload("This page was stopped before it could start.");
  }
  await until(() => manager.restoredStatus);
  for (const place of document.querySelectorAll(".output[data-widget]")) {
    const renderer = manager.rendermime.createRenderer(VIEW);
    renderer.addClass("jp-OutputArea-output");
    renderer.constructor.attach(renderer, place);
    renderer.renderModel({ data: { [VIEW]: { model_id: place.dataset.widget } } });
  }
});
