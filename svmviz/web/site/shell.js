// What Streamlit is to the app: it shows the page that the address names.
// One document serves all the pages, so that the engine starts only once.
/** @import { Site } from "./types.js" */
import { html } from "../dom.js";
import { Mount } from "../pages/mount.js";
import { mode } from "../state/mode.js";
import { declareFont, declareMathsFont, fetchSheets } from "../style.js";
import { startTheme } from "../ui/theme.js";
import { SiteBackend } from "./backend.js";
import { APP, Gone, pageAt, SITE, textOf } from "./files.js";
import { menuEntries } from "./menu-entries.js";
import { hideMessage, showFailure, showWaiting } from "./message.js";
import { keepOffline } from "./offline.js";

/** Rejects if the first page cannot be shown. */
export async function openSite() {
  /** @type {Mount | null} */
  let mount = null;
  startTheme();
  const [description, sheets] = await Promise.all([textOf("site.json"), fetchSheets()]);
  /** @type {Site} */
  const site = JSON.parse(description);
  declareFonts(site);
  const entries = menuEntries();
  const backend = new SiteBackend(site, entries.element);

  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  const root = main.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = sheets;
  const place = html("div");
  root.append(place);
  main.classList.toggle("embedded", mode.embedded);
  // Inside someone else's page, it should not fetch the whole course.
  const isGuest = mode.embedded || site.scormSheet !== null;
  keepOffline(site, backend.engine, { saves: !isGuest, say: entries.sayOfOffline });

  async function showPage() {
    const name = backend.pageInAddress;
    if (name === mount?.name) return; // the page follows the rest of its address by itself
    mount?.close();
    showWaiting();
    scrollTo(0, 0);
    document.title = site.pages[name]?.title ?? document.title;
    const wanted = new Mount(place, name, backend);
    mount = wanted;
    try {
      await wanted.build();
    } catch (error) {
      if (wanted === mount) throw error;
    }
    if (wanted !== mount) return;
    hideMessage();
    if (place.querySelector(".reference")) backend.startEngineSoon();
  }

  history.scrollRestoration = "manual"; // an article scrolls to the stop in its address
  addEventListener("popstate", () =>
    // This tab's build has been replaced. A reload brings the new one, whole.
    showPage().catch((error) => (error instanceof Gone ? location.reload() : showFailure(error))),
  );
  followPlainLinks(place, site, backend);
  await showPage();
}

/** @param {Site} site */
function declareFonts({ wholeFonts: { upright, italic, maths } }) {
  const address = (/** @type {string} */ file) => new URL(`fonts/${file}`, APP);
  for (const [name, style, whole] of /** @type {const} */ ([
    ["upright", "normal", upright],
    ["italic", "italic", italic],
  ])) {
    const face = { style, weight: "100 900" };
    declareFont("svmviz text", address(`${name}.woff2`), face);
    declareFont("svmviz text", address(whole.file), { ...face, unicodeRange: whole.range });
  }
  declareMathsFont(address("maths.woff2"));
  declareFont("svmviz maths", address(maths.file), { unicodeRange: maths.range });
}

/**
 * Left to the browser, a link in a text would load a new document.
 * @param {HTMLElement} place
 * @param {Site} site
 * @param {SiteBackend} backend
 */
function followPlainLinks(place, site, backend) {
  place.addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    const wantsNewTab = event.ctrlKey || event.metaKey || event.shiftKey || link?.target;
    if (!link?.href.startsWith(SITE.href) || wantsNewTab || event.defaultPrevented) return;
    if (!(pageAt(link) in site.pages)) return;
    event.preventDefault();
    backend.go(link.href);
  });
}
