environments:
  prod:
    composer: projects/acme-data/locations/asia-northeast1/environments/main
    channels: [C0123ABCD]
  Staging EU:
    composer: projects/acme-test/locations/europe-west1/environments/main
  onprem:
    airflow_url: https://airflow.example.com
    token_env: ONPREM_TOKEN
    parallelism: 32
alerts:
  channel: C0123ABCD
  channels: {onprem: C0456EFGH}
summaries:
  - {environments: [prod], channel: C0123ABCD, cron: "0 9 * * *", timezone: Asia/Tokyo}
language: ja
