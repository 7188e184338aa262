id: tasks-unexplained
cause: unexplained
about: idle
when: (passed_over and not hog and not unexamined_for >= 30) or (not passed_over and not all_seen)
verdict: unknown
binding: false
headline:
  - when: not passed_over
    en: "I cannot tell yet: {waiting:# task has|# tasks have} only just been scheduled, and I could not see every limit. Ask again in ten seconds."
    ja: まだ判断できません。{waiting}件のタスクはスケジュールされた直後で、確認できない上限もあります。10秒後にもう一度質問してください。
  - en: "I cannot tell why {waiting:# ready task has|# ready tasks have} not started: every limit that I can see has room."
    ja: 実行可能な{waiting}件のタスクが開始されない理由は分かりません。確認できた上限にはすべて空きがあります。
advice:
  - when: passed_over
    en: Search the scheduler's log for the DAG's id. If it says that the executor has no open slots while few tasks run, restart the scheduler, as it has leaked them.
    ja: スケジューラーのログで DAG の ID を検索してください。実行中のタスクが少ないのに executor の空きがないと出る場合は、枠がリークしているためスケジューラーを再起動します。
examples:
  - {name: passed over, facts: {passed_over: true, waiting: 3, unexamined_for: 29}, binding: false, says: [cannot tell why]}
  - {name: too early to say, facts: {waiting: 3, all_seen: false}, says: [Ask again]}
  - {name: about to start, facts: {waiting: 3}, fires: false}
