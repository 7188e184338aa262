# Terraform makes the secrets empty. People add the values with gcloud, so that none passes through the state.

locals {
  # By environment variable.
  operator_secrets = toset(compact(flatten([
    "SLACK_BOT_TOKEN",
    var.slack_mode == "socket" ? "SLACK_APP_TOKEN" : "SLACK_SIGNING_SECRET",
    var.alert_webhooks ? "DAGDOCTOR_ALERT_TOKEN" : "",
    [
      for environment in local.given.environments :
      [for key in ["username_env", "password_env", "token_env"] : try(environment[key], "")]
    ],
  ])))
}

resource "google_secret_manager_secret" "all" {
  for_each = setunion(local.operator_secrets, ["DAGDOCTOR_DATABASE_URL", "config"])

  secret_id = "${var.name}-${each.key}"

  replication {
    user_managed {
      replicas {
        location = var.region
      }
    }
  }

  depends_on = [google_project_service.apis]
}

resource "google_secret_manager_secret_iam_member" "bot" {
  for_each = google_secret_manager_secret.all

  secret_id = each.value.id
  role      = "roles/secretmanager.secretAccessor"
  member    = google_service_account.bot.member
}
