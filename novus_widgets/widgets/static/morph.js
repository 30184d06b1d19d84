// Makes the page match new HTML by changing only what differs,
// so that focus, open folds and menus, half-typed text and drawn charts stay as they are.

const CONTROLS = ".nw-control[data-key]"; // no two on a page have the same key

const controlId = (input) => input.dataset.control ?? input.dataset.command;

function identity(node) {
  if (!node.dataset) return node.nodeName;
  return `${node.nodeName} ${node.dataset.key ?? (node.matches("option") ? node.value : node.classList[0]) ?? ""}`;
}

// Returns the old element for each new control that the page has already, and for the elements around
// it. So a row with no key of its own is still known by its controls when the rows change order.
function partnersIn(root, wanted, focused) {
  const byKey = new Map([...wanted.querySelectorAll(CONTROLS)].map((next) => [next.dataset.key, next]));
  const [partners, taken] = [new Map(), new Set()];
  for (let old of [focused?.closest(CONTROLS), ...root.querySelectorAll(CONTROLS)]) {
    let next = byKey.get(old?.dataset.key);
    while (next && old !== root && !partners.has(next) && !taken.has(old)) {
      if (old.nodeName !== next.nodeName || old.dataset.key !== next.dataset.key) break;
      partners.set(next, old);
      taken.add(old);
      [old, next] = [old.parentElement, next.parentElement];
    }
  }
  return { partners, taken };
}

// `isEditing(input)` says whether the user's own input there is newer than Python's.
// `onNewMeaning(input)` is called first if the input now stands for something else, such as another fighter.
function morph(root, wanted, isEditing, onNewMeaning) {
  const focused = root.contains(document.activeElement) ? document.activeElement : null;
  const { partners, taken } = partnersIn(root, wanted, focused);

  function morphChildren(parent, model) {
    const spare = new Map();
    for (const child of parent.childNodes) {
      if (taken.has(child)) continue;
      const name = identity(child);
      spare.has(name) ? spare.get(name).push(child) : spare.set(name, [child]);
    }
    const pairs = [...model.childNodes].map((next) => [partners.get(next) ?? spare.get(identity(next))?.shift(), next]);
    const kept = new Set(pairs.map(([old]) => old));
    for (const child of [...parent.childNodes]) if (!kept.has(child)) child.remove();

    let place = parent.firstChild;
    for (const [old, next] of pairs) {
      // Moving an element takes its focus and closes its menu, so the others move around that one.
      const stays = old && (old === place || (old.parentNode === parent && old.contains(focused)));
      if (stays) place = old.nextSibling;
      else parent.insertBefore(old ?? next, place);
      old ? morphNode(old, next) : bringPartnersInto(next);
    }
  }

  function bringPartnersInto(added) {
    for (const next of [...(added.children ?? [])]) {
      const old = partners.get(next);
      if (old) next.replaceWith(old);
      old ? morphNode(old, next) : bringPartnersInto(next);
    }
  }

  function morphNode(old, next) {
    if (!old.dataset) {
      if (old.data !== next.data) old.data = next.data;
      return;
    }
    if (old.isEqualNode(next) && !old.matches("input, select, textarea, :has(input, select, textarea)")) return;
    const isChart = "figure" in next.dataset;
    const { value, checked } = next;
    if (old.matches("input, select") && controlId(old) !== controlId(next)) onNewMeaning(old);
    // The user opens folds and plotly sets a chart's classes, so the new HTML must not reset these.
    const isLocalState = (name) => name === "open" || (isChart && name === "class");
    for (const { name } of [...old.attributes]) {
      if (!next.hasAttribute(name) && !isLocalState(name)) old.removeAttribute(name);
    }
    for (const { name, value } of next.attributes) {
      if (old.getAttribute(name) !== value && !isLocalState(name)) old.setAttribute(name, value);
    }
    if (!isChart) morphChildren(old, next);
    if (old.matches("input:not([type=file], [data-command]), select, textarea") && !isEditing(old)) {
      if (old.value !== value) old.value = value;
      if (old.type === "checkbox") old.checked = checked;
    }
  }

  const meaning = focused && controlId(focused);
  morphChildren(root, wanted);
  // A control that went into another element could not help being moved. Its caret is still in place.
  const wasMoved = meaning && focused.isConnected && controlId(focused) === meaning;
  if (wasMoved && document.activeElement !== focused) focused.focus({ preventScroll: true });
}
