id: slow-image
cause: slow_image
about: composer_environment
when: slow_image and (waiting > 0 or not subject)
binding: false
verdict: clear
rank: 74
headline:
  en: Google lists image {image} as slow to take tasks from queued to running.
  ja: イメージ {image} には、タスクが queued から running になるのが遅いという既知の問題があります。
advice:
  - label: lasting
    en: Upgrade to a later image, at a quiet time, as an upgrade stops running tasks.
    ja: 新しいイメージにアップグレードしてください。実行中のタスクは停止するため、空いている時間帯に行います。
examples:
  - {name: tasks are queued, facts: {slow_image: true, subject: d, waiting: 1, image: composer-2.16.3-airflow-2.10.5}}
  - {name: beside the question, facts: {slow_image: true, subject: d}, fires: false}
