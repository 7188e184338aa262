id: environment-maintenance
cause: environment_maintenance
about: composer_environment
when: maintenance
binding: false
verdict: clear
rank: 10
headline:
  en: Google is doing maintenance on the environment. Tasks may start late or be retried until it ends.
  ja: Google が環境のメンテナンスを実施中です。終了するまで、タスクの開始遅延や再試行が起こることがあります。
examples:
  - {name: in maintenance, facts: {maintenance: true}}
  - {name: not, fires: false}
