import { type Claim, STRIKES_TO_GO_IN_TENS } from './claim.js'

/** Whether these items go in a small call, to find which of them sank the larger ones. */
export function isSearch({ items, isOfFailingTenants }: Claim): boolean {
  return !isOfFailingTenants && items.some((item) => item.strikes >= STRIKES_TO_GO_IN_TENS)
}

/** A sender's calls whose items keep failing. They may do so by hanging, so they get only some of its places for calls. */
export class Suspects {
  readonly #inFlight = new Set<Claim>()
  #isSearching = false

  /** For each claim of items that are due again, also one that found none. */
  noteDue(claim: Claim | undefined): void {
    this.#isSearching = claim !== undefined && isSearch(claim)
  }

  begin(claim: Claim): void {
    if (isSearch(claim) || claim.isOfFailingTenants) this.#inFlight.add(claim)
  }

  /** Returns whether that made room for another. */
  end(claim: Claim): boolean {
    return this.#inFlight.delete(claim)
  }

  /** They leave one place for fresh items. */
  hasRoom(places: number): boolean {
    return this.#inFlight.size < Math.max(1, places - 1)
  }

  /** Tenants that are known to fail leave another, in which the rest of them can be found. */
  hasRoomForFailingTenants(places: number): boolean {
    return [...this.#inFlight].filter((claim) => claim.isOfFailingTenants).length < Math.max(1, places - 2)
  }

  /** During a search fresh calls are likely to hang too, and would soon fill every place. So they get only one. */
  goBeforeFresh(callsInFlight: number): boolean {
    return this.#isSearching && callsInFlight > this.#inFlight.size
  }
}
