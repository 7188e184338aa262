import os

from hypothesis import HealthCheck, settings

os.environ["NO_GCE_CHECK"] = "true"
for variable in list(os.environ):
    if variable == "DAGDOCTOR_GCP_SAMPLES":
        continue
    if variable.lower().endswith("_proxy") or variable.startswith(("SLACK_", "AIRFLOW_", "GOOGLE_", "DAGDOCTOR_")):
        del os.environ[variable]

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=50, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
