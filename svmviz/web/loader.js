// What Streamlit runs: it fetches the board's modules, and says so if that fails.
// Streamlit takes this file as text, so it cannot import its siblings by name.
/** @import { Component } from "./types.js" */

const SLOW_MS = 5000;

/**
 * Show a message in the board's place. The board's own styles may be what is missing.
 * @param {ShadowRoot} parent
 * @param {string} text
 */
function showMessage(parent, text) {
  const reload = document.createElement("button");
  reload.textContent = "Reload the page";
  reload.onclick = () => location.reload();
  const message = document.createElement("p");
  message.id = "loading-message";
  message.setAttribute("role", "alert");
  message.append(text, " ", reload);
  clearMessage(parent);
  parent.prepend(message);
}

/** @param {ShadowRoot} parent */
function clearMessage(parent) {
  parent.getElementById("loading-message")?.remove();
}

/** @param {string} folder */
async function load(folder) {
  /** @type {typeof import("./main.js")} */
  const board = await import(`${folder}/main.js`);
  await board.ready;
  return board;
}

/** @param {Component} component */
export default function start(component) {
  const parent = component.parentElement;
  // Only the browser knows the site's path, since a proxy may hide a part of it from the server.
  // Every page lies directly under that path.
  const base = location.pathname.replace(/\/[^/]*$/, "");
  const loaded = load(`${location.origin}${base}/${component.data.assets}`);
  const slow = setTimeout(() => showMessage(parent, "The board is still loading."), SLOW_MS);
  loaded
    .finally(() => clearTimeout(slow))
    .then((board) => {
      clearMessage(parent);
      // The user may have gone on to another lesson meanwhile.
      if (!parent.isConnected) return;
      return board.update({ ...component, data: { ...component.data, base } });
    })
    .catch((error) => {
      console.error(error);
      showMessage(
        parent,
        `The board could not be loaded (${error.message}). ` +
          "The connection may have failed, or this browser may be too old.",
      );
    });
  return () =>
    loaded.then(
      (board) => board.remove(parent),
      () => {}, // nothing was mounted, and the failure is on show already
    );
}
