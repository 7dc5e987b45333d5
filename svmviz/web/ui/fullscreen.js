// The whole screen, where the browser gives it. An iPhone does not, so callers fill the window too.

/** @param {Element} element */
export function enterFullscreen(element) {
  element.requestFullscreen?.().catch(() => {});
}

export function leaveFullscreen() {
  if (document.fullscreenElement) document.exitFullscreen();
}
