// What a folder may reject with, besides a plain Error.

/** A file is no longer the version that was to be replaced. */
export class Changed extends Error {}

/** The server does not answer. */
export class Unreachable extends Error {}
