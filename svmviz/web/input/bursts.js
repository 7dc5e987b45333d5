/** A longer pause than this begins another gesture. */
const PAUSE_MS = 500;

/** Hands out one gesture for each burst of calls, such as the turns of a wheel. */
export function bursts() {
  let gesture = {};
  let lastCall = 0;
  return () => {
    if (performance.now() - lastCall > PAUSE_MS) gesture = {};
    lastCall = performance.now();
    return gesture;
  };
}
