// What the parts of the page share. This file holds only a type.

/** @import { Position } from "../journeys/steps.js" */
/** @import { Play, Remark } from "../session/play.js" */
/** @import { Settings } from "../session/settings.js" */
/** @import { Store } from "../session/store.js" */
/** @import { Draft } from "./field.js" */
/** @import { Media } from "./media.js" */
/**
 * `namesakes` are the stores of other pages with this story's name and title. `tell` shows some
 * remarks, with any that the session has.
 * @typedef {{
 *   play: Play, store: Store, namesakes: Store[], media: Media, settings: Settings,
 *   changeSettings: (changes: Partial<Settings>) => void,
 *   tell: (...remarks: Remark[]) => void, draftFor: (sort: "answer" | "note" | "faces") => Draft,
 *   downloadJournal: () => void, exportSave: (position?: Position | null, name?: string) => void,
 * }} Context
 */

export {};
