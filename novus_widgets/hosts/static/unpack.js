// What Jupyter sends with every widget. `PACKED`, which is defined above this, has our script and
// our styles, compressed. A page unpacks them once, for all its widgets.

// anywidget draws nothing without this. The players' pages have a notice of their own.
if (!AbortSignal.any && !("voila" in document.body.dataset) && !document.querySelector(".nw-too-old")) {
  const notice = Object.assign(document.createElement("p"), { className: "nw-too-old", onclick: () => notice.remove() });
  notice.setAttribute("role", "alert");
  notice.textContent = "This browser is too old for the widgets. They need Safari or iOS 17.4, Chrome 116 or Firefox 124, or newer.";
  document.body.append(notice);
}

async function unpack() {
  const bytes = Uint8Array.from(atob(PACKED), (char) => char.charCodeAt(0));
  const { script, styles } = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  document.head.append(Object.assign(document.createElement("style"), { textContent: styles }));
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  return (await import(url).finally(() => URL.revokeObjectURL(url))).default;
}

async function render(widget) {
  // Two kernels of one JupyterLab may run different releases.
  const unpacked = (window.novusScripts ??= new Map());
  if (!unpacked.has(PACKED)) unpacked.set(PACKED, unpack());
  return (await unpacked.get(PACKED)).render(widget);
}

export default { render };
