// A row of like things that Tab enters once, and that the arrow keys then go along.

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

/**
 * @param {HTMLElement} container
 * @param {string} selector of the things in it
 * @returns {() => void} to call when they have changed
 */
export function oneTabStop(container, selector) {
  /** @type {HTMLElement | undefined} */
  let current;
  const all = () => /** @type {HTMLElement[]} */ ([...container.querySelectorAll(selector)]);
  const inSight = () => all().filter((one) => !one.closest("[hidden], details:not([open])"));

  function update() {
    const reachable = inSight();
    if (!current || !reachable.includes(current)) current = reachable[0];
    for (const one of all()) {
      const tabIndex = one === current ? 0 : -1;
      if (one.tabIndex !== tabIndex) one.tabIndex = tabIndex;
    }
  }

  container.addEventListener("focusin", ({ target }) => {
    if (!all().some((one) => one === target)) return;
    current = /** @type {HTMLElement} */ (target);
    update();
  });
  container.addEventListener("keydown", (event) => {
    const hasModifier = event.altKey || event.ctrlKey || event.metaKey;
    if (!(event.key in ARROWS) || hasModifier || !current || event.target !== current) return;
    event.preventDefault();
    event.stopPropagation(); // in Present, the arrows would also turn the slide
    const reachable = inSight();
    reachable.at((reachable.indexOf(current) + ARROWS[event.key]) % reachable.length)?.focus();
  });
  return update;
}
