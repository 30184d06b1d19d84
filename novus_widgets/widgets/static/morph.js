// Makes the page match new HTML by changing only what differs,
// so that focus, open folds, half-typed text and drawn charts stay as they are.

function identity(node) {
  return `${node.nodeName} ${node.dataset.key ?? node.classList[0] ?? ""}`;
}

// `isEditing(element)` says whether the user's own input there is newer than the kernel's.
function morphChildren(parent, wanted, isEditing) {
  const spare = new Map();
  for (const child of parent.children) {
    const name = identity(child);
    spare.has(name) ? spare.get(name).push(child) : spare.set(name, [child]);
  }
  // Only elements are matched up. Text has no state, so it is replaced.
  const pairs = [...wanted.childNodes].map((next) => [
    next.dataset && spare.get(identity(next))?.shift(),
    next,
  ]);
  const kept = new Set(pairs.map(([old]) => old));
  for (const child of [...parent.childNodes]) if (!kept.has(child)) child.remove();

  let place = parent.firstChild;
  for (const [old, next] of pairs) {
    if (old && old === place) place = place.nextSibling;
    else parent.insertBefore(old || next, place);
    if (old) morphNode(old, next, isEditing);
  }
}

function morphNode(old, next, isEditing) {
  if (old.isEqualNode(next) && !old.matches("input, select, :has(input, select)")) return;
  const isChart = "figure" in next.dataset;
  const { value, checked } = next;
  // The user opens folds and plotly sets a chart's classes, so the new HTML must not reset these.
  const isLocalState = (name) => name === "open" || (isChart && name === "class");
  for (const { name } of [...old.attributes]) {
    if (!next.hasAttribute(name) && !isLocalState(name)) old.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (old.getAttribute(name) !== value && !isLocalState(name)) old.setAttribute(name, value);
  }
  if (!isChart) morphChildren(old, next, isEditing);
  if (old.matches("input:not([type=file], [data-command]), select") && !isEditing(old)) {
    if (old.value !== value) old.value = value;
    if (old.type === "checkbox") old.checked = checked;
  }
}
