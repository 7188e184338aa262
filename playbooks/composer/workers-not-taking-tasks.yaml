id: workers-not-taking-tasks
cause: workers_not_taking_tasks
about: composer_backlog
when: waiting > 0 and stuck and idle and (running > 0 or not live)
verdict: blocked
rank: 46
supersedes: [worker-slots]
headline:
  en: "The workers are not taking tasks, though most slots are free: {running} of {slots} in use, and {queued} queued."
  ja: 枠の大半が空いているのに、ワーカーがタスクを取得していません（{slots}枠中{running}枠を使用中、queued は{queued}件）。
notes: [queue_and_slots]
advice:
  - en: Read the `airflow-worker` log for a lost broker or restarts, and check that the tasks set no `queue=`. More workers of the same kind may not help.
    ja: "`airflow-worker` のログでブローカーの切断や再起動がないか、タスクに `queue=` が指定されていないかを確認してください。ワーカーを増やしても解消しない可能性があります。"
examples:
  - {name: idle workers, facts: {workers: 3, slots: 18, running: 2, queued: 30, waiting: 30, stuck: true, idle: true}, changes: {}}
  - {name: start-up lag, facts: {running: 2, queued: 30, waiting: 30, idle: true}, fires: false}
