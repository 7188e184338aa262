id: task-failed
cause: task_failed
about: failure
when: tasks and not limited
verdict: clear
binding: false
rank: 40
headline:
  - when: oldest is none
    en: "{tasks} failed in run {run}."
    ja: 実行 {run} で {tasks} が失敗しています。
  - en: "{tasks} failed {oldest:duration} ago, in run {run}."
    ja: 実行 {run} で {tasks} が{oldest:duration}前に失敗しています。
examples:
  - {name: nothing waits, facts: {run: r, tasks: [validate], oldest: 600}, binding: false, says: [failed 10 min ago]}
  - {name: a limit is what was asked about, facts: {tasks: [a], limited: true}, fires: false}
