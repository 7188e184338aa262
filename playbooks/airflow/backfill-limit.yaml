id: backfill-limit
cause: max_active_runs
guide_scenarios: [3]
about: runs
when: backfill is not none and waiting > 0 and (used >= limit or backfill_paused)
verdict: throttled
rank: 55
headline:
  - when: backfill_paused
    en: "The backfill of {dag} is paused, with {waiting:# run|# runs} queued."
    ja: "{dag} のバックフィルは一時停止中で、{waiting}件の実行が queued です。"
  - en: "The backfill of {dag} is at its own `max_active_runs`: {used} of {limit} active, {waiting} queued."
    ja: "{dag} のバックフィルは独自の `max_active_runs` に達しています（{limit}件中{used}件がアクティブ、{waiting}件が queued）。"
advice:
  - when: backfill_paused
    en: Resume the backfill on the DAG's page.
    ja: DAG のページでバックフィルを再開します。
  - when: not backfill_paused
    en: The DAG's own limit does not apply. To go faster, cancel the backfill and create it again with `--max-active-runs {needed}`.
    ja: DAG 側の上限は関係しません。早めるには、バックフィルをキャンセルして `--max-active-runs {needed}` で作り直します。
examples:
  - {name: at its limit, facts: {dag: d, backfill: 1, limit: 2, used: 2, waiting: 5, needed: 7}, says: [--max-active-runs 7], changes: {}}
  - {name: paused, facts: {dag: d, backfill: 1, backfill_paused: true, limit: 2, used: 0, waiting: 5}, says: [Resume]}
  - {name: below its limit, facts: {backfill: 1, limit: 2, used: 1, waiting: 5}, fires: false}
