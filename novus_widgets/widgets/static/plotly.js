// Loads plotly.js from the kernel's plotly package. One request serves the whole page.

const PLOTLY_RETRY_MS = 12000;

function loadPlotly(host) {
  const shared = (window.novusPlotlyLoader ??= { retryMs: PLOTLY_RETRY_MS });
  shared.promise ??= new Promise((resolve) => (shared.resolve = resolve));
  shared.host = host; // the newest widget is the likeliest to have a running kernel
  if (shared.timer === undefined) askForPlotly(shared);
  return shared.promise;
}

function askForPlotly(shared) {
  shared.timer = setTimeout(() => askForPlotly(shared), shared.retryMs);
  if (shared.asked && shared.host.isBusy()) return; // the request is still in its queue
  if (shared.asked) shared.retryMs = Math.min(2 * shared.retryMs, 60000);
  shared.asked = true;
  try {
    shared.host.ask({ want: "plotly" });
  } catch {
    // Asked again when the timer runs out.
  }
}

async function receivePlotly(packed) {
  const shared = window.novusPlotlyLoader;
  if (!shared || shared.received) return;
  shared.received = true;
  clearTimeout(shared.timer);
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  // Hiding `define` keeps RequireJS from registering the library as one of its modules.
  const parts = ["var define, module, exports;\n", await new Response(unpacked).blob()];
  const url = URL.createObjectURL(new Blob(parts, { type: "text/javascript" }));
  await afterAnswers();
  await import(url);
  URL.revokeObjectURL(url);
  shared.resolve((window.novusPlotly = window.Plotly));
}
