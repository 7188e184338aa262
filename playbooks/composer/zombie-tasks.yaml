id: zombie-tasks
cause: zombie_tasks
about: composer_workers
when: zombies >= 2 and memory < 0.6 and not evictions > 0 and not kills > 0
binding: false
verdict: clear
rank: 60
forbids: [worker_concurrency]
headline:
  en: "{zombies} tasks stopped sending heartbeats (zombies) in the last 30 min, with worker memory at only {memory:percent}."
  ja: 直近30分に{zombies}件のタスクがハートビートを停止しました（ゾンビ）。ワーカーのメモリ使用率は{memory:percent}です。
advice:
  - label: lasting
    en: Search the `airflow-worker` log for `Heartbeat time limit exceeded` (the database) and `Warm shutdown` (a restart).
    ja: "`airflow-worker` のログで `Heartbeat time limit exceeded`（データベース）と `Warm shutdown`（再起動）を検索してください。"
examples:
  - {name: with memory to spare, facts: {zombies: 2, memory: 0.4}}
  - {name: one, facts: {zombies: 1, memory: 0.4}, fires: false}
  - {name: explained by evictions, facts: {zombies: 4, memory: 0.4, evictions: 1}, fires: false}
