/** Stores a value, first dropping the oldest entry of a map that has reached `capacity`. */
export function remember<Key, Value>(map: Map<Key, Value>, capacity: number, key: Key, value: Value): Value {
  if (map.size >= capacity) map.delete(map.keys().next().value as Key)
  map.set(key, value)
  return value
}
