id: environment-error
cause: environment_error
about: composer_environment
when: state in ("ERROR", "DELETING")
binding: not (live and running > 0)
verdict: blocked
rank: 5
headline:
  en: The Composer environment is in state {state}.
  ja: Composer 環境の状態は {state} です。
advice:
  - when: state == "ERROR"
    en: Read its last operation's error in the console, and its `airflow-scheduler` and `airflow-worker` logs.
    ja: コンソールで直前のオペレーションのエラーと、`airflow-scheduler`、`airflow-worker` のログを確認してください。
examples:
  - {name: in error, facts: {state: ERROR, live: false}, binding: true}
  - {name: still running tasks, facts: {state: ERROR, running: 4}, binding: false}
  - {name: running, fires: false}
