id: dag-limit-in-log
cause: max_active_tasks
guide_scenarios: [2, 4]
about: composer_held
when: gate == "max_active_tasks" and dag and limit is not none
binding: subject is none or subject == dag
verdict: throttled
headline:
  en: The scheduler's log says that {dag} is at its `max_active_tasks` of {limit}.
  ja: スケジューラーのログによると、{dag} は `max_active_tasks`（{limit}）に達しています。
notes: [held_unseen]
advice:
  - when: room > 0
    changes: [{setting: max_active_tasks, from: limit, to: "limit + min(waiting, room)"}]
    en: Raise `max_active_tasks` in that DAG from {from} to at most {to}.
    ja: その DAG の `max_active_tasks` を{from}から、最大で{to}まで引き上げます。
examples:
  - {name: logged, facts: {gate: max_active_tasks, dag: d, limit: 4, waiting: 6, room: 9}, binding: true, changes: {max_active_tasks: 10}}
  - {name: another DAG, facts: {gate: max_active_tasks, dag: d, subject: e, limit: 4, waiting: 6}, binding: false}
  - {name: nothing logged, facts: {waiting: 6}, fires: false}
