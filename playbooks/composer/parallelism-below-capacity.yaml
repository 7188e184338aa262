id: parallelism-below-capacity
cause: parallelism_below_capacity
guide_scenarios: [2, 4]
about: composer_parallelism
when: limit < capacity and peak >= 0.8 * limit
binding: false
verdict: clear
rank: 75
headline:
  en: "`parallelism` lets {limit} tasks through ({schedulers} × {parallelism}), though the workers could run {capacity}. The recent peak was {peak}."
  ja: ワーカーは{capacity}件を実行できますが、`parallelism` が通すのは{limit}件（{schedulers}台 × {parallelism}）までです。直近のピークは{peak}件でした。
advice:
  - label: lasting
    changes: [{setting: parallelism, from: parallelism, to: ceil(capacity / schedulers)}]
    en: Raise it from {from} to {to}, or the workers can never scale to their maximum.
    ja: "{from}から{to}に引き上げます。このままではワーカーが最大台数までスケールしません。"
examples:
  - {name: nearly reached, facts: {parallelism: 10, schedulers: 2, limit: 20, capacity: 72, peak: 16}, changes: {parallelism: 36}}
  - {name: far from reached, facts: {limit: 20, capacity: 72, peak: 15}, fires: false}
  - {name: enough, facts: {limit: 72, capacity: 72, peak: 72}, fires: false}
