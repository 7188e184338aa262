id: environment-hibernated
cause: environment_hibernated
about: composer_environment
when: state == "UNKNOWN" and not (live and running > 0)
binding: not live or not workers
verdict: blocked
rank: 5
headline:
  en: The Composer environment seems to be hibernated, and then runs no DAGs.
  ja: Composer 環境は休止中と推定されます。休止中は DAG が実行されません。
notes:
  - en: Its state is one that Google's client library does not know yet, and `HIBERNATED` is the only such state.
    ja: Google のクライアントライブラリが未対応の状態が返されました。該当するのは `HIBERNATED` だけです。
advice:
  - en: Look at its state in the console, and resume it there.
    ja: コンソールで状態を確認し、環境を再開してください。
examples:
  - {name: Airflow is silent too, facts: {state: UNKNOWN, live: false}, binding: true}
  - {name: tasks run, facts: {state: UNKNOWN, running: 1}, fires: false}
