id: not-scheduled
cause: not_due
about: dag
when: subject and active_runs == 0 and not (paused or draining or stale or broken or asset_triggered) and due_in is none
verdict: clear
binding: false
headline:
  en: "{dag} has no active run and none scheduled; it runs when it is triggered."
  ja: "{dag} にはアクティブな実行も予定された実行もありません。起動されると実行されます。"
examples:
  - {name: manual only, facts: {subject: d, dag: d}, binding: false, says: [when it is triggered]}
  - {name: scheduled, facts: {subject: d, due_in: 10}, fires: false}
