id: run-overdue
cause: unexplained
about: dag
when: active_runs == 0 and not (paused or draining or stale or broken) and due_in <= -60
verdict: unknown
binding: false
headline:
  en: "I cannot tell why {dag} has no run: the next one is overdue, and none is active."
  ja: "{dag} の実行が作成されない理由は分かりません。予定時刻を過ぎていますが、アクティブな実行はありません。"
advice:
  - en: Check that `[scheduler] use_job_schedule` is on, and search the scheduler's log for the DAG's id.
    ja: "`[scheduler] use_job_schedule` が有効か確認し、スケジューラーのログで DAG の ID を検索してください。"
examples:
  - {name: a minute overdue, facts: {dag: d, due_in: -60}, says: [overdue]}
  - {name: only just due, facts: {due_in: -59}, fires: false}
