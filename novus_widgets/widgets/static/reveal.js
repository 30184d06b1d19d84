// Scrolls so that a tapped button and its result are both visible, which matters on a phone.

// Returns a function that redraws and then scrolls. `isPending(control)` says whether a tap is still unanswered.
function watchReveals(root, isPending) {
  let tapped = null;
  root.addEventListener("click", ({ target }) => (tapped = target.closest("[data-reveals]")));
  return (redraw) => {
    const button = tapped;
    if (!button) return redraw();
    const answers = () => [...root.querySelectorAll(`.nw-answer, .nw-error, [data-key="group:Now"]`)].filter((each) => each.checkVisibility());
    const textBefore = new Map(answers().map((each) => [each, each.textContent]));
    const [control, before] = [button.dataset.control, button.getBoundingClientRect().top];
    redraw();
    if (isPending(control)) return;
    tapped = null;
    if (!button.isConnected || button.dataset.control !== control) {
      // The button is gone, as an attack's is after use, so scroll to the answer that changed.
      const changed = answers().filter((each) => textBefore.get(each) !== each.textContent);
      if (!changed.length) return root.querySelector(`[data-key="group:Own status"]`)?.scrollIntoView({ block: "center" });
      return (changed.find((each) => each.matches("[data-key]")) ?? changed.at(-1)).scrollIntoView({ block: "nearest" });
    }
    // What is above it may have changed in height. The top of a page stays put, since a player's hits are there.
    if (scrollY) scrollBy(0, button.getBoundingClientRect().top - before);
    const isBelow = (each) => button.compareDocumentPosition(each) & Node.DOCUMENT_POSITION_FOLLOWING;
    for (const each of [answers().find(isBelow), button]) each?.scrollIntoView({ block: "nearest" });
  };
}
