id: dag-paused
cause: dag_paused
about: dag
when: (paused and (subject or active_runs > 0)) or (draining and subject and active_runs == 0)
verdict: blocked
binding: not stale
rank: 30
headline:
  - when: active_runs > 0
    en: "{dag} is paused, which freezes its {active_runs:# active run|# active runs} and creates no new one."
    ja: "{dag} は一時停止中です。アクティブな{active_runs}件の実行は止まり、新しい実行も作成されません。"
  - en: "{dag} is paused, so no run is created."
    ja: "{dag} は一時停止中のため、実行は作成されません。"
advice:
  - changes: [{setting: is_paused, from: true, to: false}]
    en: Unpause it, once you know why it was paused. Any scheduled runs that are due will start too.
    ja: 一時停止の理由を確認してから再開します。予定時刻を過ぎた実行も開始されます。
    airflow: dags unpause {dag}
examples:
  - {name: with a run in flight, facts: {dag: d, paused: true, active_runs: 1}, says: [freezes its 1 active run, airflow dags unpause d]}
  - {name: asked about by name, facts: {subject: d, dag: d, paused: true}, says: [no run is created]}
  - {name: idle and not asked about, facts: {dag: d, paused: true}, fires: false}
