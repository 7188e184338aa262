"""A real Airflow on loopback, with staged incidents. See docs/lab.md."""
