// A story's pictures and sounds, which are in the page as data.

import { unmarked } from "../../engine/emphasis.js";
import { tr } from "../translation.js";
import { button, drawing, make } from "./dom.js";
import { words } from "./text.js";

/** @import { Passage } from "../journeys/passages.js" */

const SPEAKER = "M4 9.5v5h4l5 4v-13l-5 4zM16.5 9a4.5 4.5 0 0 1 0 6M19 6.5a8 8 0 0 1 0 11";

export class Media {
  #urls;
  #settings;
  /** @type {HTMLAudioElement | null} */
  #audio = null;

  /**
   * @param {Record<string, string>} urls By the files' names.
   * @param {{ sound: boolean }} settings
   */
  constructor(urls, settings) {
    this.#urls = new Map(Object.entries(urls));
    this.#settings = settings;
  }

  get hasSound() {
    return [...this.#urls.values()].some((url) => url.startsWith("data:audio/"));
  }

  /**
   * An old journey may name a file that the story no longer has. Its description remains.
   * @param {Passage} passage
   */
  picture({ file = "", text }) {
    const [src, alt] = [this.#urls.get(file), unmarked(text)];
    if (src) return make("figure", { class: alt ? false : "ornament" }, make("img", { src, alt }));
    return alt && make("p", {}, tr("[Picture: {description}]", { description: alt }));
  }

  /**
   * A sound's caption, which plays it again, or stops it.
   * @param {Passage} passage
   */
  caption(passage) {
    if (!passage.text) return null;
    const toggle = () => {
      const audio = this.#audio;
      if (audio && !audio.paused && audio.src === this.#urls.get(passage.file ?? "")) this.stop();
      else this.#playInTurn([passage]);
    };
    const name = tr("[Sound: {description}]", { description: unmarked(passage.text) });
    const label = make("span", {}, words(passage.text));
    return button({ class: "sound", "aria-label": name }, toggle, drawing(SPEAKER), label);
  }

  /**
   * Play the sounds among some passages, if the player has tapped and has not muted them.
   * @param {Passage[]} passages
   */
  play(passages) {
    const sounds = passages.filter((passage) => passage.kind === "sound");
    const hasTapped = navigator.userActivation?.hasBeenActive ?? true;
    if (sounds.length && hasTapped && this.#settings.sound) this.#playInTurn(sounds);
  }

  stop() {
    this.#audio?.pause();
  }

  /** @type {(sounds: Passage[]) => void} */
  #playInTurn([first, ...rest]) {
    if (!first) return;
    const [url, next] = [this.#urls.get(first.file ?? ""), () => this.#playInTurn(rest)];
    if (!url) return next();
    // One element for all, since a phone lets only the element that a tap started go on playing.
    this.#audio ??= new Audio();
    this.#audio.src = url;
    this.#audio.onended = next;
    // A sound that this browser cannot play still has its caption.
    this.#audio.onerror = next;
    this.#audio.play().catch(() => {});
  }
}
