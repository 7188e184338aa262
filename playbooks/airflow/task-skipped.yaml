id: task-skipped
cause: task_skipped
about: failure
when: skipped and not limited
verdict: clear
binding: false
rank: 40
headline:
  en: "{subject_task} was skipped in run {run}, as by a branch, a short circuit or its trigger rule."
  ja: "{subject_task} は実行 {run} でスキップされました（分岐、ショートサーキット、トリガールールなどによります）。"
examples:
  - {name: the other branch was taken, facts: {subject_task: t, run: r, skipped: true}, says: [was skipped in run]}
  - {name: another task failed, facts: {tasks: [a]}, fires: false}
