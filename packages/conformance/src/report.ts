/** How one area of a suite went. `message` says why it did not pass. */
export interface AreaResult<Name extends string = string> {
  name: Name
  status: 'passed' | 'failed' | 'unsupported'
  message?: string
}

/** How a whole suite went. */
export interface Report<Name extends string = string> {
  ok: boolean
  areas: AreaResult<Name>[]
}
