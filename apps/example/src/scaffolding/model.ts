import { randomInt } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Model } from '../app/model.js'

const SENTENCES = [
  'That is a fine question, and it deserves a long answer.',
  'On the whole the evidence points both ways.',
  'It helps to begin with the smallest case that could work.',
  'Much depends on the weather, and on who is counting.',
  'A second look often finds what the first one missed.',
  'The rest is a matter of patience and good records.',
]

export function countWords(text: string): number {
  return text.match(/\S+/g)?.length ?? 0
}

/** A model whose tokens are words. It stops well short of `maxTokens`, so the real count is not the estimate. */
export function fictionalModel(msPerToken: number): Model {
  return {
    countTokens: countWords,
    async *stream(_prompt, { maxTokens, signal }) {
      const length = Math.ceil((maxTokens * randomInt(30, 70)) / 100)
      const words: string[] = []
      for (let next = randomInt(SENTENCES.length); words.length < length; next += 1) {
        words.push(...(SENTENCES[next % SENTENCES.length] as string).split(' '))
      }
      for (const word of words.slice(0, maxTokens)) {
        await sleep(msPerToken, undefined, { signal })
        yield `${word} `
      }
    },
  }
}
