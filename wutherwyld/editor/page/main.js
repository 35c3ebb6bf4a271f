// Starts the editor. `keeping/` holds the files, `text/` edits them, `panes/` are what lies beside
// the text, and `preview/` draws the game. `live.js` keeps them in step with the engine.

import { fill, make } from "../../web/page/view/dom.js";
import { openDesk } from "./desk.js";
import { BrowserShelf } from "./keeping/browser_shelf.js";
import { ServerShelf } from "./keeping/server_shelf.js";
import { applyTheme } from "./settings.js";
import { showShelf } from "./shelf_screen.js";
import { complain } from "./ui/notices.js";

const isSite = document.documentElement.dataset.host === "site";
const shelf = isSite ? new BrowserShelf() : new ServerShelf();

// Whatever an action fails with is told here, in one way.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  complain(event.reason);
});
applyTheme();
try {
  const { stories, only } = await shelf.list();
  const story = new URLSearchParams(location.search).get("story") ?? only;
  const isThere = stories.some(({ name, deleted }) => name === story && !deleted);
  await (story && isThere ? openDesk(shelf, story) : showShelf(shelf));
} catch (error) {
  const told = error instanceof Error ? error.message : String(error);
  const heading = make("h1", {}, "The editor could not start");
  fill(document.body, make("main", { class: "shelf" }, heading, make("p", {}, told)));
}
if (isSite) navigator.serviceWorker?.register("offline.js");
