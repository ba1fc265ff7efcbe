/** A monitor must be able to tell "look at the items" from "I could not look". */
export const EXIT = { ok: 0, failed: 1, needsPerson: 2 } as const
