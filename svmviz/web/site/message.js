// The message in place of a page that has not come. svmviz/hosts/site/page.html has its first words.

const element = /** @type {HTMLElement} */ (document.getElementById("message"));
const text = /** @type {HTMLElement} */ (element.firstElementChild);
const STILL_LOADING = text.textContent;

/** Its style keeps it unseen for the first few seconds. */
export function showWaiting() {
  text.textContent = STILL_LOADING;
  element.className = "";
  element.hidden = false;
}

/** @param {Error} error */
export function showFailure(error) {
  console.error(error);
  text.textContent = `This page could not be loaded. ${error.message}`;
  element.className = "failure";
  element.hidden = false;
}

export function hideMessage() {
  element.hidden = true;
}
