// Runs before Streamlit's own script, which leaves the page blank if it fails.

// Streamlit calls this as it starts, and Safari has it only from 18.4.
const iterators = Object.getPrototypeOf(Object.getPrototypeOf([].values()));
if (!iterators.toArray) {
  Object.defineProperty(iterators, "toArray", {
    configurable: true,
    writable: true,
    value() {
      return Array.from(this);
    },
  });
}

// Streamlit paints the page before the board has come, so it should start in the chosen theme.
try {
  const { theme } = JSON.parse(localStorage["svmviz.theme"]);
  const name = theme[0].toUpperCase() + theme.slice(1);
  localStorage[`stActiveTheme-${location.pathname}-v2`] = JSON.stringify(name);
} catch {} // none has been chosen, or the storage is barred

// Should Streamlit start after all, it replaces this message.
function explainBlankPage() {
  const root = document.getElementById("root");
  if (!root || root.hasChildNodes()) return;
  root.innerHTML = `<p role="alert" style="margin: 2em">
    This page could not be loaded. Reload it to try again.
    It needs at least Chrome 112, Firefox 121 or Safari 17.</p>`;
}

// Captured, since the error of a file that fails to arrive does not bubble.
addEventListener("error", explainBlankPage, { capture: true });
