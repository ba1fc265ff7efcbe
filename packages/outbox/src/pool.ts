/** Maps `inputs` in order, with at most `size` calls of `work` running at once. */
export async function mapInPool<Input, Output>(
  inputs: readonly Input[],
  size: number,
  work: (input: Input) => Promise<Output>,
): Promise<Output[]> {
  const outputs = new Array<Output>(inputs.length)
  const remaining = inputs.entries()
  const takeTurns = async (): Promise<void> => {
    for (const [index, input] of remaining) outputs[index] = await work(input)
  }
  await Promise.all(Array.from({ length: Math.min(size, inputs.length) }, takeTurns))
  return outputs
}
