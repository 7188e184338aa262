id: held-by-airflow
cause: held_before_queue
guide_scenarios: [2]
about: composer_backlog
when: held > 0 and queued == 0 and workers < max_workers
binding: false
verdict: clear
rank: 80
headline:
  en: Composer stays at {workers} of {max_workers} workers because tasks held by an Airflow limit never reach the queue that its autoscaler watches.
  ja: Airflow の上限で止まったタスクはオートスケーラーが監視するキューに入らないため、ワーカーは{max_workers}台中{workers}台のままです。
examples:
  - {name: an Airflow limit, facts: {held: 6}, binding: false, changes: {}, says: [1 of 3 workers]}
  - {name: there is a queue too, facts: {held: 6, queued: 1}, fires: false}
