# Adds Google credentials, for Composer environments. Not needed on a Google Cloud VM that has a service account.
services:
  dagdoctor:
    environment:
      GOOGLE_APPLICATION_CREDENTIALS: /run/secrets/google
    secrets: [google]

secrets:
  google:
    file: ~/.dagdoctor/google.json
