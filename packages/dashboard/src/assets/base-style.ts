/** Colours, type, the frame of a page and its blocks. */
export const BASE_STYLE = `
:root {
  color-scheme: light dark;
  --page: #f6f7f8; --card: #fff; --line: #dfe3e8; --edge: #868f9b; --wash: #eceff2;
  --text: #1c232b; --quiet: #59636f; --accent: #1f5f9f; --bar: #5b93c9;
  --good: #1a6b41; --good-wash: #e6f4ec; --warn: #825200; --warn-wash: #fdf3dc; --bad: #ad2a23; --bad-wash: #fceae8;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #12161b; --card: #1a2027; --line: #2d3540; --edge: #6b7684; --wash: #272f39;
    --text: #e4e8ed; --quiet: #9ba6b3; --accent: #86b9ec; --bar: #4d86bd;
    --good: #7bd0a0; --good-wash: #162b21; --warn: #ecc069; --warn-wash: #2e2615; --bad: #f59b93; --bad-wash: #37201f;
  }
}
* { box-sizing: border-box; margin: 0; }
[hidden] { display: none !important; }
body { background: var(--page); color: var(--text); font: 15px/1.5 system-ui, sans-serif; font-variant-numeric: tabular-nums; }
h1 { font-size: 1.4rem; line-height: 1.3; }
h2, h3 { font-size: 1.05rem; }
h1, h2, h3, b, strong { font-weight: 600; }
a { color: var(--accent); text-underline-offset: 3px; text-decoration-thickness: 1px; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
bdi, pre, code { white-space: pre-wrap; overflow-wrap: anywhere; }
pre { word-break: break-all; }
code, pre { font: 0.85rem/1.5 ui-monospace, monospace; }
time, .period, .id { white-space: nowrap; }
.quiet { color: var(--quiet); font-weight: 400; }
.plain { --tone: var(--text); --tone-wash: var(--wash); }
.good { --tone: var(--good); --tone-wash: var(--good-wash); }
.warn { --tone: var(--warn); --tone-wash: var(--warn-wash); }
.bad { --tone: var(--bad); --tone-wash: var(--bad-wash); }

.skip { position: absolute; top: -4rem; left: 1rem; padding: 0.5rem 1rem; background: var(--card); }
.skip:focus { top: 0.5rem; }
.top { background: var(--card); border-bottom: 1px solid var(--line); }
.top > div, main, footer { max-width: 76rem; margin: auto; padding: 1.5rem; }
.top > div { display: flex; flex-wrap: wrap; align-items: center; gap: 0.5rem 2rem; padding-block: 0.65rem; }
.brand { display: flex; align-items: center; gap: 0.5rem; font-weight: 600; }
main, .stack, section { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.75rem; }
main { gap: 1.5rem; }
footer { padding-top: 0; color: var(--quiet); font-size: 0.85rem; }
#stale:not(:empty) { position: sticky; top: 0; padding: 0.5rem 1rem; text-align: center; background: var(--bad-wash); color: var(--bad); }

.heading { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 0.4rem 1rem; }
.heading > p { font-size: 0.9rem; }
.card { padding: 1rem 1.25rem; background: var(--card); border: 1px solid var(--line); border-radius: 8px; }
.empty { padding-block: 1.5rem; text-align: center; }
.empty p { color: var(--quiet); }
.badge { display: inline-block; padding: 0.05rem 0.55rem; border-radius: 0.75rem; background: var(--tone-wash); color: var(--tone); font-size: 0.8rem; font-weight: 500; line-height: 1.6; }
:is(h1, h3) .badge { vertical-align: middle; }
.notice, .verdict { padding: 0.75rem 1.25rem; border-left: 4px solid var(--tone); border-radius: 8px; background: var(--tone-wash); }
.notice.plain { border-color: var(--edge); }
.verdict { gap: 0.35rem; padding-block: 1rem; }
.verdict ul { display: grid; gap: 0.25rem; padding: 0; list-style: none; }
.verdict a { color: inherit; font-weight: 600; }
dt { color: var(--quiet); font-size: 0.85rem; }
.facts { display: grid; grid-template-columns: repeat(auto-fill, minmax(15rem, 1fr)); gap: 0.9rem 1.5rem; }
.facts div:has(code), .facts div:last-child { grid-column: 1 / -1; }
.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(5.75rem, 1fr)); gap: 0.5rem; margin-top: 0.6rem; }
.figures dd { font-size: 1.15rem; overflow-wrap: anywhere; }
.figures a { color: var(--tone); text-decoration-color: var(--edge); }
.trouble { margin-top: 0.75rem; padding-top: 0.75rem; border-top: 1px solid var(--line); font-size: 0.9rem; }
@media (max-width: 56rem) {
  main { overflow-wrap: anywhere; }
}
@media (max-width: 40rem) {
  .top > div, main, footer { padding-inline: 0.75rem; }
  .card, .notice, .verdict { padding-inline: 0.85rem; }
  .facts { grid-template-columns: 1fr 1fr; gap: 0.75rem; font-size: 0.9rem; }
  .facts :is(time, .period) { white-space: normal; }
}
`
