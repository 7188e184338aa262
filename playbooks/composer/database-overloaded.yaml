id: database-overloaded
cause: database_overloaded
about: composer_part
when: part == "database" and cpu > 0.8
binding: waiting > 0
verdict: throttled
rank: 60
forbids: [scheduler_count]
headline:
  en: "Airflow's database is overloaded, which slows scheduling: its CPU is at {cpu:percent}."
  ja: Airflow のデータベースが過負荷で、スケジューリングが遅くなっています（CPU 使用率{cpu:percent}）。
advice:
  - label: lasting
    en: Take `Variable.get` and other queries out of the top level of DAG files, and clean out old runs.
    ja: DAG ファイルのトップレベルから `Variable.get` などのクエリを除き、古い実行履歴を削除してください。
  - label: or
    when: next_size
    changes: [{setting: environment_size, from: size, to: next_size}]
    en: Raise the environment's size, which is that of its database, from {from} to {to}.
    ja: 環境のサイズ（データベースのサイズ）を {from} から {to} に上げます。
examples:
  - {name: overloaded, facts: {part: database, cpu: 0.81, size: small, next_size: medium}, says: ["to `medium`"]}
  - {name: busy, facts: {part: database, cpu: 0.8}, fires: false}
