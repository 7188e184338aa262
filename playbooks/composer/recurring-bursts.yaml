id: recurring-bursts
cause: bursts_outrun_scaling
guide_scenarios: [2]
about: composer_backlog
when: bursts >= 2 and not (waiting > 0 and full) and min_workers < max_workers and peak > min_workers * worker_concurrency
binding: false
verdict: clear
rank: 70
headline:
  en: A queue built up {bursts} times in 30 min, with up to {peak} tasks at once, while the workers scaled from {min_workers}.
  ja: ワーカーが{min_workers}台から増設されるのを待つ間に、30分で{bursts}回キューができました（最大で同時に{peak}件）。
advice:
  - label: lasting
    changes: [{setting: min_workers, from: min_workers, to: "min(max_workers, ceil(peak / worker_concurrency))"}]
    en: Raise `min_workers` from {from} to {to}, so that the workers are there before the next burst.
    ja: 次の急増に備えて、`min_workers` を{from}から{to}に引き上げます。
examples:
  - {name: twice, facts: {bursts: 2, peak: 17}, binding: false, changes: {min_workers: 3}}
  - {name: once, facts: {bursts: 1, peak: 17}, fires: false}
  - {name: a fixed number of workers, facts: {bursts: 3, peak: 30, min_workers: 3}, fires: false}
