id: parallelism-in-metrics
cause: parallelism
guide_scenarios: [2, 4]
about: composer_parallelism
when: not live and waiting > 0 and used >= limit and used < capacity
verdict: throttled
supersedes: [parallelism-below-capacity, held-unexplained]
headline:
  en: "`parallelism` is full: {used} of {limit} ({schedulers} × {parallelism}), and {waiting:# task is|# tasks are} scheduled behind it."
  ja: "`parallelism` が満杯です（{schedulers}台 × {parallelism}＝{limit}のうち{used}を使用中）。{waiting}件が scheduled のままです。"
advice:
  - changes: [{setting: parallelism, from: parallelism, to: "ceil(min(capacity, used + waiting) / schedulers)"}]
    en: Raise it from {from} to {to}. The workers can run {capacity} tasks at their maximum.
    ja: "{from}から{to}に引き上げます。ワーカーは最大台数で{capacity}件を実行できます。"
examples:
  - {name: full, facts: {live: false, parallelism: 8, limit: 8, used: 8, waiting: 30}, changes: {parallelism: 18}}
  - {name: one slot free, facts: {live: false, limit: 8, used: 7, waiting: 30}, fires: false}
  - {name: Airflow answers for itself, facts: {limit: 8, used: 8, waiting: 30}, fires: false}
