// The shape of a story as `web/story_script.py` writes it. The fields are those of
// `compiled/story.py`, which explains them. This file holds only types.

/**
 * A story's value: a Number or, past 2^53, a BigInt; a boolean; a string; null; a Thing, an
 * EnumMember or a Table; or an array of them, which is never changed.
 * @typedef {any} Value
 * @typedef {number | bigint} Integer
 * @typedef {string | [string, any]} Type
 * @typedef {[file: number, line: number, column: number]} SourcePlace
 * @typedef {{ file: string, line: number, column: number }} Place
 *
 * @typedef {{ name: string, package: number }} Named
 * @typedef {Named & { parent: number | null, members: Record<string, number | null> }} KindData
 * @typedef {KindData & { title: number | null }} ThingData
 * @typedef {Named & {
 *   title: number | null, holds: Type, dice: [number, number, number, number][], bonus: number,
 *   rows: [number, number][], entries: [number, number, Record<string, number>][],
 * }} TableData
 * @typedef {Named & {
 *   key?: string, type: Type, assigned: boolean, initial: number,
 *   title?: number, spendable?: number, price_note?: number, on_change?: number,
 * }} VariableData
 * @typedef {{ name: string, type: Type, default?: number }} Parameter
 *
 * A routine with a `constant` has nothing else, but for a def's role, `arity` and perhaps label.
 * A key or a label is left out where it follows from the name.
 * @typedef {{
 *   name: string, label: string, role: string, parameters: Parameter[],
 *   result?: Type, constant?: unknown, arity?: number, empty?: boolean, family?: number,
 *   saved_as?: [string, string], no_anytime?: boolean,
 * }} RoutineData
 *
 * @typedef {{
 *   block: number, item: number, place: number, waits_for: string | number | null,
 *   locals: number[], names: string[], unread?: number[], stale?: number[], line?: string,
 *   original?: number, openly?: number, routine?: boolean, wants_text?: boolean,
 * }} SiteData
 * @typedef {{
 *   item: number, block: number, label?: string, item_types: Type[], no_odds?: boolean,
 *   names?: string[], picks?: string,
 *   tags: { sort: string, probe: number, written?: string }[],
 * }} OptionData
 * @typedef {{ number: number, name: string, type: Type, code?: string, probe?: number }} LiveLocal
 *
 * Each place has a file, unless all share one; its line less the last one's; and its column.
 * `probes` has the locals that each takes. `builder` is its number in the script's `code`.
 * A routine that no save can point into has no outline.
 * @typedef {{
 *   files?: number[], lines?: number[], columns?: number[],
 *   outline?: string, texts?: string[], sites?: SiteData[],
 *   options?: OptionData[], live?: LiveLocal[], varies?: [number, number][],
 *   probes?: Record<number, number[]>, inserting?: string[],
 *   former?: Record<string, string>, builder?: number,
 * }} BodyData
 *
 * @typedef {{
 *   sentences: Record<string, string>, plurals: Record<string, string[]>, plural_table: number[],
 *   panels: Record<string, string>,
 * }} Interface
 *
 * @typedef {{
 *   bodies: { [Key in keyof BodyData]: (BodyData[Key] | null)[] }, nowhere: SourcePlace,
 *   files: string[], packages: string[], kinds: KindData[], things: ThingData[],
 *   enums: (Named & { members: number[] })[], members: Named[], tables: TableData[],
 *   variables: VariableData[], cells: [number, number | null][], routines: RoutineData[],
 *   media: { kind: string, name: string }[], renamed: Record<string, string>,
 *   renamed_fields: [Type, string, string][], story: number | null, title: string,
 *   title_page: {
 *     author: string, blurb: string, language: string, ifid: string, cover: number | null,
 *     website: string, undo: boolean,
 *   },
 *   panels: Record<string, number>, always: number[], anytime: number[], tests: [string, number][],
 *   words: Record<string, string>, fingerprints: Record<string, string>,
 *   edition: string, interface: Interface | null,
 * }} StoryData
 *
 * A generated function. See `web/javascript.py`.
 * @typedef {(...parameters: any[]) => any} Generated
 * @typedef {(body: any, texts: string[]) => [Generated[], Record<number, Generated>?]} Builder
 *
 * `bodies` has a list for each key, with an item for each routine that is not constant.
 * @typedef {{ data: StoryData, code: (...shared: object[]) => Builder[] }} StoryScript
 */

export {};
