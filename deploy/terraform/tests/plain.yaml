environments:
  onprem:
    airflow_url: https://airflow.example.com
