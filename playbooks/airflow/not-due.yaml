id: not-due
cause: not_due
about: dag
when: subject and active_runs == 0 and not (paused or draining or stale or broken) and (due_in > -60 or (asset_triggered and due_in is none))
verdict: waiting
rank: 70
headline:
  - when: due_in is none
    en: "{dag} is not throttled: it has no active run, and waits for its assets (datasets) to be updated."
    ja: "{dag} は制限を受けていません。アクティブな実行はなく、アセット（データセット）の更新を待っています。"
  - en: "{dag} is not throttled: it has no active run, and the next is due in {due_in:duration}."
    ja: "{dag} は制限を受けていません。アクティブな実行はなく、次の実行は{due_in:duration}後です。"
notes:
  - when: schedule
    en: Its schedule is {schedule}.
    ja: スケジュールは {schedule} です。
examples:
  - {name: due later, facts: {subject: d, dag: d, schedule: "0 9 * * *", due_in: 7200}, says: [due in 2 h]}
  - {name: on assets, facts: {subject: d, dag: d, asset_triggered: true}, says: [assets]}
  - {name: a run is active, facts: {subject: d, active_runs: 1, due_in: 7200}, fires: false}
  - {name: a minute overdue, facts: {subject: d, due_in: -60}, fires: false}
