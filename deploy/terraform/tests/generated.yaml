"alerts":
  "channel": "C0123ABCD"
  "channels":
    "onprem": "C0456EFGH"
  "pubsub":
    "audience": "dagdoctor"
    "service_account": "dagdoctor-push@acme-ops.iam.gserviceaccount.com"
"environments":
  "Staging EU":
    "composer": "projects/acme-test/locations/europe-west1/environments/main"
  "onprem":
    "airflow_url": "https://airflow.example.com"
    "parallelism": 32
    "token_env": "ONPREM_TOKEN"
  "prod":
    "channels":
    - "C0123ABCD"
    "composer": "projects/acme-data/locations/asia-northeast1/environments/main"
"language": "ja"
"summaries":
- "channel": "C0123ABCD"
  "cron": "0 9 * * *"
  "environments":
  - "prod"
  "timezone": "Asia/Tokyo"
