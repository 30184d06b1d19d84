// One view's queue to Python: its changes go in order, one at a time.

// While Python works on one change, a newer value for a control replaces the one that is waiting,
// so dragging a slider never queues up stale redraws. `extraFields()` gives what goes along with a
// message at the moment that it leaves, and `onChange()` hears of every change of the queue.
function openQueue(post, extraFields, onChange) {
  const view = Math.random().toString(36).slice(2);
  const waiting = [];
  let sending = null;
  let sentAt = 0;
  let number = 0;

  const transmit = () => sending && post(sending.message, sending.buffers);

  function next() {
    if (!sending && waiting.length) {
      sending = waiting.shift();
      Object.assign(sending.message, extraFields(), { view, number: ++number });
      sentAt = Date.now();
      transmit();
    }
    onChange();
  }

  return {
    view,
    transmit,
    send(message, { buffers, replaces } = {}) {
      if (replaces && waiting.at(-1)?.message.control === message.control) waiting.pop();
      waiting.push({ message, buffers });
      next();
    },
    acknowledge(handled) {
      if (sending && handled[view] >= sending.message.number) sending = null;
      next();
    },
    isPending: (control) => [sending, ...waiting].some((each) => each?.message.control === control),
    hasTaps: () => [sending, ...waiting].some((each) => each?.message.control),
    sentAt: () => (sending ? sentAt : 0), // when the change that is still unanswered left
  };
}
