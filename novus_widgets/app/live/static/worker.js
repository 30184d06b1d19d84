// Runs a page's cells in a web worker, so that the page never freezes. Its Python side is app/live/cells.py.

import { startPython } from "./python.js";

const tell = (news, data) => postMessage({ news: JSON.stringify(news), data });
let cells;

// Pyodide fetches its own files, so every download is counted here.
function countDownloads(whole) {
  const plain = fetch;
  let [got, told] = [0, 0];
  const count = ({ length }) => {
    const percent = Math.floor((100 * (got += length)) / whole);
    if (percent > told) tell({ fetched: (told = percent) });
  };
  self.fetch = async (...request) => {
    try {
      const reply = await plain(...request);
      if (!reply.ok) throw new Error(`${reply.status} for ${reply.url}`);
      reply.clone().body.pipeTo(new WritableStream({ write: count })).catch(stop);
      return reply;
    } catch (error) {
      stop(error); // Pyodide would wait forever
      throw error;
    }
  };
}

const stop = (error) => tell({ stopped: String(error) });
addEventListener("unhandledrejection", (event) => cells || stop(event.reason));

// If its WebAssembly does not start, Pyodide only logs that, and waits forever.
function watchInstantiation() {
  const plain = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (source, imports) => {
    try {
      // Without a service worker, the type is whatever the host sent.
      const typed = new Response((await source).body, { headers: { "Content-Type": "application/wasm" } });
      return await plain(typed, imports);
    } catch (error) {
      stop(error);
      throw error;
    }
  };
}

// Pyodide calls C functions through a small wasm-gc module, on which iOS 18 has crashed.
// If that module cannot be made, Pyodide calls them from JavaScript.
function refuseTrampoline() {
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [bytes, ...more]) {
      const isIt = bytes.byteLength < 10_000 && new TextDecoder().decode(bytes).includes("trampoline_call");
      if (!isIt) return new Module(bytes, ...more);
      console.info("Python calls C through JavaScript here.");
      throw new WebAssembly.CompileError("refused on iOS");
    },
  });
}

async function start({ site, page, env, lock, isIOS }) {
  // The page waits for this lock, and so finds out if this worker dies without a message.
  navigator.locks?.request(lock, () => new Promise(() => tell({ isLocked: true })));
  countDownloads(site.bytes);
  watchInstantiation();
  if (isIOS) refuseTrampoline();
  const address = (path) => new URL(path, env.NOVUS_SITE).href;
  const archives = site.archives.map(async (path) => [await (await fetch(address(path))).arrayBuffer(), path.includes(".zip") ? "zip" : "zstdtar"]);
  const pyodide = await startPython(address(site.runtime), address(site.runtime), env);
  for (const archive of archives) pyodide.unpackArchive(...(await archive), { extractDir: site.unpacked });
  pyodide.runPython(`import sys; sys.path.insert(0, ${JSON.stringify(site.unpacked)})`);
  cells = pyodide.pyimport("novus_widgets.app.live.cells").CellRunner(pyodide.toPy(site.rules));
  const post = (news, data) => postMessage({ news, data: data?.toJs() });
  for (const [number, source] of page.cells) {
    for (const id of cells.run(number, source)) if (page.widgets.includes(id)) cells.serve(id, post);
  }
  tell({ isAwake: true });
}

onmessage = async ({ data: order }) => {
  try {
    if (order.site) await start(order);
    else cells.receive(order.widget, JSON.stringify(order.message), order.data);
  } catch (error) {
    stop(error); // widgets catch their own errors, so Python itself has failed
  }
};
