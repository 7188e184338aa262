id: scheduler-silent
cause: scheduler_down
about: idle
# A killed scheduler is reported healthy for 30 s. Composer's heartbeat is too slow to judge by.
when: passed_over and silent_for >= 15 and not unexamined_for < 15 and not composer
verdict: blocked
rank: 15
supersedes: [scheduler_starved, starting, unexplained]
headline:
  en: "The scheduler seems to have just stopped: no heartbeat for {silent_for:duration}, while {waiting:# ready task waits|# ready tasks wait}."
  ja: スケジューラーが停止した直後と推定されます。{silent_for:duration}ハートビートがなく、実行可能な{waiting}件のタスクが待機しています。
advice:
  - en: Check its process, and restart it if it is gone.
    ja: プロセスを確認し、停止していれば再起動してください。
examples:
  - {name: silent for 15 s, facts: {passed_over: true, silent_for: 15, unexamined_for: 16, waiting: 2}, says: [just stopped]}
  - {name: still looping, facts: {passed_over: true, silent_for: 20, unexamined_for: 1}, fires: false}
  - {name: a fresh heartbeat, facts: {passed_over: true, silent_for: 14}, fires: false}
