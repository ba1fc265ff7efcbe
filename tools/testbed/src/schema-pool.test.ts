import { describe, expect, it, onTestFinished } from 'vitest'
import { hasServer, openDatabase } from './database.js'
import { schemaPool } from './schema-pool.js'

async function openPool() {
  const { db, close } = await openDatabase('postgres.js')
  onTestFinished(close)
  const lend = schemaPool(db, (schema) =>
    db.execute(`do $$ begin
      create schema ${schema};
      create table ${schema}.parents (
        id integer generated always as identity primary key, name text, size integer generated always as (length(name)) stored);
      create table ${schema}.children (id serial, parent integer references ${schema}.parents);
      insert into ${schema}.parents (name) values ('it''s 100% "seeded"');
    end $$`),
  )
  async function borrow() {
    let giveBack = () => {}
    const schema = await lend((done) => {
      giveBack = done
    })
    return {
      schema,
      giveBack,
      run: async (text: string) => [...(await db.execute(text.replaceAll('@', `${schema}.`)))],
    }
  }
  return borrow
}

describe.skipIf(!hasServer)('a pool of schemas', () => {
  it('lends a schema again with the rows and sequences that the migration left', async () => {
    const borrow = await openPool()
    const first = await borrow()
    await first.run(`insert into @parents (name) values ('more')`)
    await first.run(`update @parents set name = 'changed'`)
    await first.run('insert into @children (parent) values (1), (2)')
    first.giveBack()

    const { schema, run } = await borrow()
    expect(schema).toBe(first.schema)
    expect(await run('select * from @parents')).toEqual([{ id: 1, name: `it's 100% "seeded"`, size: 18 }])
    expect(await run('select * from @children')).toEqual([])
    expect(await run(`insert into @parents (name) values ('') returning id`)).toEqual([{ id: 2 }])
    expect(await run('insert into @children (parent) values (1) returning id')).toEqual([{ id: 1 }])
  })

  it('lends no schema that is in use, or whose definition was changed', async () => {
    const borrow = await openPool()
    const lent = [(await borrow()).schema]
    for (const change of [
      'drop table @children',
      'alter table @parents rename name to title',
      'alter table @children add check (id < 0)',
    ]) {
      const { schema, run, giveBack } = await borrow()
      lent.push(schema)
      await run(change)
      giveBack()
    }
    lent.push((await borrow()).schema)
    expect(new Set(lent).size).toBe(5)
  })
})
