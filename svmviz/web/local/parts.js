// Fetches what a worker needs in order to start. svmviz/hosts/browser/build.py makes these files.

/**
 * @typedef {object} Manifest
 * @property {Record<string, number>} parts the size of each, in bytes
 * @property {Record<string, string>} bundles for each heavy library, the zip that holds it
 * @property {object} runtime Pyodide's description of itself
 */

/**
 * @typedef {object} Parts
 * @property {string} folder the address of the engine's files, ending in a slash
 * @property {Manifest} manifest
 * @property {Record<string, Blob>} gzipped each part, by its name
 */

/** @returns {never} */
function failToFetch() {
  throw new Error("its files could not be fetched");
}

/** @param {string} address */
async function get(address) {
  const response = await fetch(address).catch(failToFetch);
  if (!response.ok) throw new Error(`one of its files came with status ${response.status}`);
  return response;
}

/**
 * Rejects with an error whose message completes "The engine could not start: …".
 * @param {string} folder
 * @param {(share: number) => void} report how much has come, from 0 to 1
 * @returns {Promise<Parts>}
 */
export async function fetchParts(folder, report) {
  /** @type {Manifest} */
  const manifest = await (await get(`${folder}manifest.json`)).json().catch(failToFetch);
  const total = Object.values(manifest.parts).reduce((sum, size) => sum + size);
  let received = 0;

  /** @param {string} name */
  async function fetchPart(name) {
    const counter = new TransformStream({
      transform(chunk, onward) {
        received += chunk.length;
        report(received / total);
        onward.enqueue(chunk);
      },
    });
    const { body } = await get(`${folder}${name}.bin`);
    return [name, await new Response(body?.pipeThrough(counter)).blob().catch(failToFetch)];
  }

  const gzipped = Object.fromEntries(await Promise.all(Object.keys(manifest.parts).map(fetchPart)));
  return { folder, manifest, gzipped };
}
