id: scheduler-in-metrics
cause: scheduler_down
about: composer_part
when: part == "scheduler" and silent_for >= 180
verdict: blocked
rank: 10
supersedes: [held-unexplained]
headline:
  en: The scheduler has sent no heartbeat for {silent_for:duration}, so nothing is being scheduled.
  ja: スケジューラーのハートビートが{silent_for:duration}ありません。スケジューリングが止まっています。
advice:
  - en: Read the `airflow-scheduler` log for crashes, a lack of memory or a lost database.
    ja: "`airflow-scheduler` のログで、クラッシュ、メモリ不足、データベースの切断がないか確認してください。"
examples:
  - {name: silent, facts: {silent_for: 180}}
  - {name: a restart, facts: {silent_for: 120}, fires: false}
