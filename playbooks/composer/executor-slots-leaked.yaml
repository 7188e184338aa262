id: executor-slots-leaked
cause: executor_slots_leaked
about: composer_parallelism
when: waiting > 0 and exhausted_for >= 600 and used < limit / 2
verdict: blocked
rank: 35
supersedes: [held-unexplained, tasks-unexplained, parallelism]
headline:
  en: "The executor seems to have leaked slots: it has reported none open for {exhausted_for:duration}, yet only {used} of {limit} hold a task."
  ja: executor の枠がリークしていると推定されます。{exhausted_for:duration}空きなしと報告されていますが、タスクが使っているのは{limit}枠中{used}枠です。
advice:
  - en: Restart the schedulers, which resets the count. On Composer, a change to their CPU or memory does that and stops no task.
    ja: スケジューラーを再起動するとカウントがリセットされます。Composer ではスケジューラーの CPU かメモリを変更すると、タスクを止めずに再起動できます。
  - label: lasting
    en: Upgrade the image. Such leaks are bugs in the executor.
    ja: この種のリークは executor の不具合です。イメージをアップグレードしてください。
examples:
  - {name: leaked, facts: {limit: 32, used: 3, waiting: 20, exhausted_for: 600}, says: [only 3 of 32]}
  - {name: really full, facts: {limit: 32, used: 32, waiting: 20, exhausted_for: 900}, fires: false}
  - {name: a moment, facts: {limit: 32, used: 3, waiting: 20, exhausted_for: 540}, fires: false}
