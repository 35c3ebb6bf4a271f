// Stories that are kept in the browser, for the static site. Their engines run in workers.

import { Stopped } from "../engine.js";
import { database, stored, uniqueId, within } from "./database.js";
import { Changed } from "./errors.js";
import { checkedStoryName } from "./names.js";

/** @import { Connect, Content, Folder } from "../types.js" */
/** @import { StoredFile, StoredStory } from "./database.js" */

export class BrowserShelf {
  /** @returns {Promise<{ stories: StoredStory[], only: null }>} */
  async list() {
    /** @type {StoredStory[]} */
    const stories = await stored(async () => (await database()).getAll("stories"));
    return { stories: stories.sort((a, b) => b.changed - a.changed), only: null };
  }

  /** @type {(story: string, texts: Record<string, string>) => Promise<void>} */
  make(story, texts) {
    return this.add(
      story,
      Object.entries(texts).map(([name, content]) => ({ name, content })),
      0,
    );
  }

  /**
   * A whole story, or nothing.
   * @param {string} story
   * @param {Omit<StoredFile, "story" | "version">[]} files
   * @param {number} downloaded
   */
  async add(story, files, downloaded) {
    const { stories } = await this.list();
    checkedStoryName(
      story,
      stories.map(({ name }) => name),
    );
    await change(async (store) => {
      await store("stories").add({ name: story, changed: downloaded || Date.now(), downloaded });
      for (const file of files) await store("files").put({ ...file, story, version: uniqueId() });
    });
    navigator.storage?.persist?.();
  }

  /** @type {(story: string, changes: Partial<StoredStory>) => Promise<void>} */
  note(story, changes) {
    return change(async (store) => {
      await store("stories").put({ ...(await store("stories").get(story)), ...changes });
    });
  }

  /**
   * With all its earlier versions.
   * @param {string} story
   */
  destroy(story) {
    return change(async (store) => {
      await store("stories").delete(story);
      for (const name of ["files", "versions", "drafts"]) await store(name).delete(within(story));
    });
  }

  /** @type {(story: string) => Promise<StoredFile[]>} */
  storedFiles(story) {
    return stored(async () => (await database()).getAll("files", within(story)));
  }

  /** @param {string} story */
  keyOf(story) {
    return story;
  }

  /** @type {(story: string) => Folder} */
  folder(story) {
    /** @type {(name: string, content: Content | null, replacing: string) => Promise<string>} */
    const put = (name, content, replacing) =>
      change(async (store) => {
        /** @type {StoredFile | undefined} */
        const old = await store("files").get([story, name]);
        if ((old?.version ?? "") !== replacing) throw new Changed(`${name} has been changed.`);
        const version = uniqueId();
        if (content === null) await store("files").delete([story, name]);
        else await store("files").put({ story, name, content, version, lineEnd: old?.lineEnd });
        // Writing in a story that another tab has deleted brings it back.
        const { downloaded = 0 } = (await store("stories").get(story)) ?? {};
        await store("stories").put({ name: story, changed: Date.now(), downloaded });
        return version;
      });
    /** @type {{ changed?: number, versions: Record<string, string> } | null} */
    let listed = null;
    return {
      // It is asked every second, and to list the files reads their pictures too.
      versions: async () => {
        const about = await stored(async () => (await database()).get("stories", story));
        if (!listed || listed.changed !== about?.changed) {
          const files = await this.storedFiles(story);
          const versions = Object.fromEntries(files.map(({ name, version }) => [name, version]));
          listed = { changed: about?.changed, versions };
        }
        return listed.versions;
      },
      async read(name) {
        const file = await stored(async () => (await database()).get("files", [story, name]));
        return file ?? Promise.reject(new Changed(`${name} has been deleted.`));
      },
      write(name, content, replacing) {
        listed = null;
        return put(name, content, replacing);
      },
      async remove(name, version) {
        listed = null;
        await put(name, null, version);
      },
    };
  }

  /** @type {(story: string) => Connect} */
  connector(story) {
    return async (onMessage, onClose) => {
      const worker = new Worker("editor/page/site/worker.js", { type: "module" });
      worker.postMessage({ story });
      await new Promise((resolve, reject) => {
        const fail = (/** @type {string} */ why) => {
          worker.terminate();
          reject(new Stopped(`The game's engine could not be loaded. ${why}`));
        };
        worker.onmessage = ({ data }) => (data.failure ? fail(data.failure) : resolve(null));
        worker.onerror = () => fail("Check your connection.");
      });
      worker.onmessage = ({ data }) => onMessage(data);
      worker.onerror = onClose;
      return {
        send: (message) => worker.postMessage({ message }),
        mirror: (name, content) => worker.postMessage({ name, content }),
        close: () => worker.terminate(),
      };
    };
  }
}

/**
 * One transaction, which is on the disk when it is done.
 * @template T
 * @param {(store: (name: string) => any) => Promise<T>} work
 * @returns {Promise<T>}
 */
function change(work) {
  return stored(async () => {
    const db = await database();
    const transaction = db.transaction(db.objectStoreNames, "readwrite", { durability: "strict" });
    const [result] = await Promise.all([
      work((name) => transaction.objectStore(name)),
      transaction.done,
    ]);
    return result;
  });
}
