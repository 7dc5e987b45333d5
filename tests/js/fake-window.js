// As much of a window as the state needs. Import it before any module of the page.
import { FakeStorage } from "./fakes.js";

const events = new EventTarget();

function moveTo(state, _, address) {
  globalThis.history.state = state;
  globalThis.location = new URL(address, globalThis.location);
}

/** As a link or a menu does: the entry of the history is not the page's own. */
export function arriveAt(address) {
  moveTo(null, "", address);
}

export function newTab({ session = {}, local = {} } = {}) {
  globalThis.sessionStorage = new FakeStorage(session);
  globalThis.localStorage = new FakeStorage(local);
}

Object.assign(globalThis, {
  location: new URL("http://127.0.0.1/"),
  history: { state: null, pushState: moveTo, replaceState: moveTo },
  addEventListener: events.addEventListener.bind(events),
  dispatchEvent: events.dispatchEvent.bind(events),
  matchMedia: () => ({ matches: false }),
  requestAnimationFrame: () => 1,
});
newTab();
