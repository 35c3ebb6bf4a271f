// What the engine sends, and what the parts of the page share. This file holds only types.

/** @import { Passage } from "../../web/page/journeys/passages.js" */
/** @import { Locked, Odds, Offer, Share } from "../../web/page/view/options.js" */
/** @import { Engine } from "./engine.js" */
/** @import { StoryFiles } from "./keeping/story_files.js" */
/** @import { Live } from "./live.js" */
/** @import { Editor } from "./text/editor.js" */
/**
 * @typedef {[line: number, column: number]} Position
 * @typedef {{ file: string, from: Position, to: Position }} Place
 * @typedef {{ title: string, edits: { place: Place, text: string }[] }} Fix
 * @typedef {{
 *   code: string, severity: "error" | "warning", message: string, hint: string, place: Place | null,
 *   fix?: Fix | null,
 * }} Problem
 * @typedef {{ kind: string, name: string, title: string, place: Place, plays: boolean }} Entry
 * @typedef {{ title: string, about: string, asks: string, known: string[] }} Snippet
 *
 * @typedef {Passage & { place?: Place | null }} Placed
 * @typedef {Omit<Odds, "chances"> & { chances: (Share & { name: string })[] }} NamedOdds
 * @typedef {Omit<Offer, "odds"> & { odds: NamedOdds | null, place: Place | null }} Option
 * @typedef {{
 *   label: string, why: string, values: string[], place: Place | null, isOwn: boolean,
 * }} Hidden
 * @typedef {{
 *   status: Placed[], oldStatus: Placed[] | null, summary: Placed[], asked: string,
 *   wantsText: boolean, over: boolean, ending: string | null, playing: string[],
 *   forced: number[], hidden: Hidden[],
 *   menu: { options: Option[], locked: Locked[], routine: boolean },
 * }} Question
 * @typedef {[name: string, title: string]} Pick
 * @typedef {{
 *   name: string, title: string, value: string, was: string | null,
 *   sort: "number" | "one" | "list" | "code", picks: Pick[], items?: Pick[],
 * }} Value
 * @typedef {{ watch: string, value: string, isSound: boolean }} Watch
 * @typedef {{
 *   at: string, test: string, arrival: boolean, first: boolean, assignments: string[], dice: string,
 *   seed: string,
 * }} Opening
 * @typedef {{
 *   opening: Opening, isStale: boolean, language: string, direction: string, reloads: number,
 *   turns: { moves: number, passages: Placed[] }[], moves: number, canRedo: boolean,
 *   stop: Problem | null, game: Question | null,
 *   inside: { values: Value[], watches: Watch[] } | false | null,
 * }} View
 *
 * Where stories are kept. A folder's methods reject with an Error whose message is for the author.
 * A file that is not there has the version "".
 * @typedef {string | Uint8Array<ArrayBuffer>} Content
 * @typedef {{
 *   versions(): Promise<Record<string, string>>,
 *   read(name: string): Promise<{ content: Content, version: string }>,
 *   write(name: string, content: Content, replacing: string): Promise<string>,
 *   remove(name: string, version: string): Promise<void>,
 * }} Folder
 * @typedef {{
 *   send(message: string): void, close(): void,
 *   mirror?(name: string, content: Content | null): void,
 * }} Channel
 * @typedef {(onMessage: (message: string) => void, onClose: () => void) => Promise<Channel>} Connect
 *
 * @typedef {{
 *   story: string, files: StoryFiles, editor: Editor, live: Live, engine: Engine, jobs: Engine,
 * }} Desk
 */

export {};
