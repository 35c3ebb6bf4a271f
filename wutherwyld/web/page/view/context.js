// What the parts of the page share. This file holds only a type.

/** @import { Play } from "../session/play.js" */
/** @import { Settings } from "../session/settings.js" */
/** @import { Store } from "../session/store.js" */
/** @import { Media } from "./media.js" */
/**
 * @typedef {{
 *   play: Play, store: Store, media: Media, settings: Settings,
 *   changeSettings: (changes: Partial<Settings>) => void,
 *   downloadJournal: () => void, exportSave: () => void,
 * }} Context
 */

export {};
