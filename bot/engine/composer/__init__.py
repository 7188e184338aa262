"""What Airflow cannot see of a Composer environment."""
