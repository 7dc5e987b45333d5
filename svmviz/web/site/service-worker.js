// Serves the copy that offline.js has made. It lies at the top of the site, and suits any build.

/** The page's types know nothing of a service worker's. @type {any} */
const worker = self;
const SITE = worker.registration.scope;
/** How long a page is waited for, if there is a copy of it. */
const PATIENCE_MS = 4000;

worker.oninstall = () => worker.skipWaiting();
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(worker.clients.claim());

worker.onfetch = (/** @type {any} */ event) => {
  /** @type {Request} */
  const request = event.request;
  if (request.method !== "GET" || !request.url.startsWith(SITE)) return;
  const folder = /^(app|engine)\/[^/]+\//.exec(request.url.slice(SITE.length))?.[0];
  if (request.mode === "navigate") event.respondWith(page(request));
  else if (folder) event.respondWith(file(request, SITE + folder));
};

/** @type {(address: string, folder: string) => Promise<Response | undefined>} */
const copyOf = (address, folder) =>
  caches.match(address, { cacheName: `svmviz ${folder}`, ignoreVary: true }).catch(() => undefined);

/**
 * A folder is named by its contents, so a copy of one of its files is never stale.
 * @param {Request} request
 * @param {string} folder
 */
async function file(request, folder) {
  return (await copyOf(request.url, folder)) ?? fetch(request);
}

/**
 * The host's page comes first, since it names the newest build.
 * @param {Request} request
 */
async function page(request) {
  const { origin, pathname } = new URL(request.url);
  const copy = await copyOf(origin + pathname.replace(/(\/index\.html|\/)?$/, "/"), SITE);
  if (!copy) return fetch(request);
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" }).then(
    (response) => (response.status < 500 ? response : copy),
    () => copy,
  );
  const tooLate = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, copy));
  return Promise.race([fresh, tooLate]);
}
