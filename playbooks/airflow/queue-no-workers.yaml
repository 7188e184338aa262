id: queue-no-workers
cause: queue_unserved
about: queue
when: >
  waiting > 0 and celery and not own_pod and served != false and oldest >= startup and running_here == 0
  and (not others_taken or (served and not workers_full))
verdict: blocked
rank: 40
headline:
  en: "No worker is taking tasks from queue {queue}: {waiting:# task waits|# tasks wait} on it, the oldest for {oldest:duration}, and none runs."
  ja: キュー {queue} からタスクを取得しているワーカーがありません。{waiting}件が待機中（最長{oldest:duration}）で、実行中はありません。
advice:
  - en: Check that workers are up and listen on this queue, and read their log. Restart them if they lost the broker, as they may look healthy and take nothing.
    ja: ワーカーが稼働してこのキューを受信しているか、ログとあわせて確認してください。ブローカーとの接続が切れた後は正常に見えても取得しないことがあるため、再起動します。
    then:
      - when: airflow >= 3 and not composer
        en: Check too that they can reach `[core] execution_api_server_url`.
        ja: "`[core] execution_api_server_url` に到達できることも確認してください。"
examples:
  - {name: nothing runs anywhere, facts: {waiting: 2, oldest: 60}, says: [No worker is taking, execution_api_server_url]}
  - {name: within start-up lag, facts: {waiting: 2, oldest: 59}, fires: false}
  - {name: other queues are served, facts: {waiting: 2, oldest: 60, others_taken: true}, fires: false}
