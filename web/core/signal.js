// Tells views that some state has changed, and paces the work that follows.

export class Signal {
  /** @type {(() => void)[]} */
  #listeners = [];

  /** @param {() => void} listener */
  listen(listener) {
    this.#listeners.push(listener);
  }

  emit() {
    for (const listener of this.#listeners) listener();
  }
}

/**
 * A function that has `work` done before the next frame, once however often it is called.
 * @param {() => void} work
 */
export function oncePerFrame(work) {
  let asked = false;
  return () => {
    if (asked) return;
    asked = true;
    requestAnimationFrame(() => {
      asked = false;
      work();
    });
  };
}

/** A function that runs each piece of work when those given before it have ended or failed. */
export function takingTurns() {
  let queue = Promise.resolve();
  return (/** @type {() => Promise<void>} */ work) => (queue = queue.then(work, work));
}

/**
 * A function that runs `work` one at a time. Calls that come during a run share the next one.
 * @param {() => Promise<void>} work
 */
export function oneAtATime(work) {
  const inTurn = takingTurns();
  /** @type {Promise<void> | null} */
  let waiting = null;
  const start = () => {
    waiting = null;
    return work();
  };
  return () => (waiting ??= inTurn(start));
}
