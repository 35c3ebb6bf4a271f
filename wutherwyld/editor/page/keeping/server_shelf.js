// Stories that are kept on disk by `wutherwyld write`. `editor/server.py` is the other end.

import { Stopped } from "../engine.js";
import { Changed, Unreachable } from "./errors.js";
import { isText } from "./names.js";

/** @import { Connect, Folder } from "../types.js" */
/** @import { StoredStory } from "./database.js" */

const GONE = "`wutherwyld write` is not running.";

export class ServerShelf {
  /** The folder that holds them, or the one story's path. */
  place = "";

  /** @returns {Promise<{ stories: Partial<StoredStory>[], only: string | null }>} */
  async list() {
    const { stories, only, place } = await (await request("GET", "stories")).json();
    this.place = place;
    return { stories: stories.map((/** @type {string} */ name) => ({ name })), only };
  }

  /** @type {(story: string, texts: Record<string, string>) => Promise<void>} */
  async make(story, texts) {
    await request("PUT", pathOf(story), JSON.stringify(texts));
  }

  /** @param {string} story */
  keyOf(story) {
    return `${this.place}\n${story}`;
  }

  /** @type {(story: string) => Folder} */
  folder(story) {
    const file = (/** @type {Record<string, string>} */ query) =>
      `${pathOf(story)}/file?${new URLSearchParams(query)}`;
    const versionOf = (/** @type {Response} */ response) => response.headers.get("ETag") ?? "";
    return {
      versions: async () => (await request("GET", `${pathOf(story)}/files`)).json(),
      async read(name) {
        const response = await request("GET", file({ name }));
        const bytes = new Uint8Array(await response.arrayBuffer());
        const content = isText(name) ? new TextDecoder().decode(bytes) : bytes;
        return { content, version: versionOf(response) };
      },
      write: async (name, content, version) =>
        versionOf(await request("PUT", file({ name, version }), content)),
      async remove(name, version) {
        await request("DELETE", file({ name, version }));
      },
    };
  }

  /** @type {(story: string) => Connect} */
  connector(story) {
    const address = new URL(`${pathOf(story)}/engine`, location.href).href.replace("http", "ws");
    return async (onMessage, onClose) => {
      // A browser waits longer after each socket that fails, so the server is looked for first.
      await request("GET", "stories").catch((error) => Promise.reject(new Stopped(error.message)));
      const socket = new WebSocket(address);
      await new Promise((resolve, reject) => {
        socket.onopen = resolve;
        socket.onclose = () => reject(new Stopped(GONE));
      });
      socket.onmessage = (event) => onMessage(event.data);
      socket.onclose = onClose;
      return socket;
    };
  }
}

/** @param {string} story */
function pathOf(story) {
  return `stories/${encodeURIComponent(story)}`;
}

/** @type {(method: string, path: string, body?: BodyInit) => Promise<Response>} */
async function request(method, path, body) {
  const response = await fetch(path, { method, body }).catch(() => {
    throw new Unreachable(GONE);
  });
  if (response.ok) return response;
  throw new (response.status === 412 ? Changed : Error)(await response.text());
}
