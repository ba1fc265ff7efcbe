/** Stands for your model's client. */
export interface Model {
  countTokens(text: string): number
  /** Yields at most `maxTokens` tokens, and throws once `signal` aborts. */
  stream(prompt: string, options: { maxTokens: number; signal: AbortSignal }): AsyncIterable<string>
}
