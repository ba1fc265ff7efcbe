/** The value at `fraction` of the way through the sorted values, interpolated between neighbours. */
export function percentile(values: readonly number[], fraction: number): number {
  const sorted = Float64Array.from(values).sort()
  const position = (sorted.length - 1) * fraction
  const below = sorted[Math.floor(position)] ?? Number.NaN
  const above = sorted[Math.ceil(position)] ?? Number.NaN
  return below + (above - below) * (position % 1)
}

export const median = (values: readonly number[]): number => percentile(values, 0.5)

/** Half the range, as a fraction of the median. */
export const spread = (values: readonly number[]): number =>
  (Math.max(...values) - Math.min(...values)) / 2 / median(values)

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0)

export const peak = (values: readonly number[]): number => percentile(values, 1)
