unseen_environment:
  en: the Composer environment's settings
  ja: Composer 環境の設定
unseen_workloads:
  en: Composer's list of workloads
  ja: Composer のワークロード一覧
unseen_metric:
  en: metrics in Cloud Monitoring
  ja: Cloud Monitoring の指標
unseen_logs:
  en: logs in Cloud Logging
  ja: Cloud Logging のログ
