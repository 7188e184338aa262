id: scale-up-stalled
cause: worker_slots
guide_scenarios: [2]
about: composer_backlog
when: workers < max_workers and waiting > 0 and (full or (stuck and not idle)) and not rising and lasting >= 600
verdict: throttled
rank: 44
supersedes: [worker-slots]
headline:
  en: "The workers are full, yet Composer is not adding any: it stays at {workers} of at most {max_workers}."
  ja: ワーカーは満杯ですが、Composer が増設していません（最大{max_workers}台のうち{workers}台のまま）。
notes: [queue_and_slots]
advice:
  - changes: [{setting: min_workers, from: min_workers, to: "max(workers + 1, min(wanted, max_workers))"}]
    en: Raise `min_workers` from {from} to {to}, which does not depend on the autoscaler.
    ja: オートスケーラーに頼らず、`min_workers` を{from}から{to}に引き上げます。
    then:
      - when: wanted > max_workers
        en: "Next limit: `max_workers`, as this load takes {wanted}."
        ja: この負荷には{wanted}台必要なため、次の上限は `max_workers` です。
  - label: lasting
    en: Find out why. Look at the project's CPU quota and at the metric `environment/health/autoscaling_check_count`.
    ja: 原因を調べます。プロジェクトの CPU 割り当てと、指標 `environment/health/autoscaling_check_count` を確認してください。
details: [worker_load, autoscaler_model]
examples:
  - name: ten minutes without a new worker
    facts: {max_workers: 6, running: 6, queued: 18, waiting: 18, wanted: 4, full: true, lasting: 600}
    changes: {min_workers: 4}
  - {name: still a burst, facts: {running: 6, queued: 18, waiting: 18, full: true, lasting: 599}, fires: false}
  - {name: growing, facts: {running: 6, queued: 18, waiting: 18, full: true, lasting: 900, rising: true}, fires: false}
