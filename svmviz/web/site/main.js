// The entry of the static site.
import { keepStorageUnder } from "../state/browser-storage.js";
import { SITE } from "./files.js";
import { showFailure } from "./message.js";

keepStorageUnder(SITE.pathname);
// Imported only now, since some modules read the storage as they load.
import("./shell.js").then(({ openSite }) => openSite()).catch(showFailure);
