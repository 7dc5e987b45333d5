// Keeps how far a page is scrolled in its entry of the history, for Back, Forward and a reload.
// The browser cannot do that, since the page is built only after it has tried.

const KEY = "svmvizScrolled";
/** Safari refuses more than a few changes to the history in a second. */
const PAUSE_MS = 400;
/** A page that is further than this from its place has been scrolled by its reader. */
const DRIFT_PIXELS = 40;

/**
 * @param {HTMLElement} root of a page that has just been put in the document
 * @param {() => boolean} applies whether the history's present entry is one to keep it for
 * @param {AbortSignal} signal
 */
export function keepScrolling(root, applies, signal) {
  const pixels = history.state?.[KEY];
  if (pixels > 0 && applies()) requestAnimationFrame(() => restore(root, pixels, signal));

  let timer = 0;
  function note() {
    clearTimeout(timer);
    if (signal.aborted || !applies()) return;
    history.replaceState({ ...history.state, [KEY]: -root.getBoundingClientRect().top }, "");
  }
  function noteSoon() {
    clearTimeout(timer);
    timer = setTimeout(note, PAUSE_MS);
  }
  // Captured: the host's container may be what scrolls, and a click may leave the page.
  addEventListener("scroll", noteSoon, { capture: true, passive: true, signal });
  addEventListener("click", note, { capture: true, signal });
}

/**
 * A font that comes late changes the heights of the lines, so the place is then found again.
 * @param {HTMLElement} root
 * @param {number} pixels
 * @param {AbortSignal} signal
 */
async function restore(root, pixels, signal) {
  scrollPast(root, pixels);
  await document.fonts.ready;
  const drift = Math.abs(pixels + root.getBoundingClientRect().top);
  if (!signal.aborted && drift < DRIFT_PIXELS) scrollPast(root, pixels);
}

/**
 * Scrolls whichever element holds `root`, until its top is that far above the window's.
 * @param {HTMLElement} root
 * @param {number} pixels
 */
function scrollPast(root, pixels) {
  /** @type {Element | null} */
  let holder = root;
  while (holder) {
    holder.scrollTop += pixels + root.getBoundingClientRect().top;
    holder = holder.parentElement ?? /** @type {ShadowRoot} */ (holder.getRootNode()).host ?? null;
  }
}
