locals {
  deployed = var.image != null
  public   = var.slack_mode == "http" || var.alert_webhooks
  secret_versions = merge(
    { for variable in local.operator_secrets : variable => "latest" },
    { DAGDOCTOR_DATABASE_URL = google_secret_manager_secret_version.database.version },
  )
}

resource "google_cloud_run_v2_service" "bot" {
  count = local.deployed ? 1 : 0

  name                = var.name
  location            = var.region
  deletion_protection = false # it holds no state

  # Pub/Sub in the same project counts as internal. The bot checks every caller itself, since Slack cannot pass IAM.
  ingress              = local.public ? "INGRESS_TRAFFIC_ALL" : "INGRESS_TRAFFIC_INTERNAL_ONLY"
  invoker_iam_disabled = true
  custom_audiences     = [local.push_token.audience]

  template {
    service_account       = google_service_account.bot.email
    execution_environment = "EXECUTION_ENVIRONMENT_GEN2"

    scaling {
      min_instance_count = var.instances
      max_instance_count = var.instances
    }

    containers {
      image = var.image

      resources {
        limits   = { cpu = "1", memory = "1Gi" }
        cpu_idle = false # the work comes after the acknowledgement, outside any request
      }

      # No liveness probe: /health fails while the database is down, which a restart does not mend.
      startup_probe {
        period_seconds    = 5
        timeout_seconds   = 4
        failure_threshold = 24
        http_get {
          path = "/health"
        }
      }

      dynamic "env" {
        for_each = local.secret_versions
        content {
          name = env.key
          value_source {
            secret_key_ref {
              secret  = google_secret_manager_secret.all[env.key].secret_id
              version = env.value
            }
          }
        }
      }

      volume_mounts {
        name       = "config"
        mount_path = "/etc/dagdoctor"
      }
      volume_mounts {
        name       = "cloudsql"
        mount_path = "/cloudsql"
      }
    }

    volumes {
      name = "config"
      secret {
        secret = google_secret_manager_secret.all["config"].secret_id
        items {
          path    = "dagdoctor.yaml"
          version = google_secret_manager_secret_version.config.version
        }
      }
    }
    volumes {
      name = "cloudsql"
      cloud_sql_instance {
        instances = [google_sql_database_instance.state.connection_name]
      }
    }

    dynamic "vpc_access" {
      for_each = var.network[*]
      content {
        egress = "ALL_TRAFFIC"
        network_interfaces {
          network    = vpc_access.value.network
          subnetwork = vpc_access.value.subnetwork
        }
      }
    }
  }

  lifecycle {
    precondition {
      condition     = var.airflow_role_registered || length(local.composers) == 0
      error_message = "Composer would give the bot the Airflow role Op, which can write. Apply without `image`, run the register_commands output, then set airflow_role_registered = true."
    }
  }

  depends_on = [
    google_project_iam_member.database,
    google_project_iam_member.reader,
    google_secret_manager_secret_iam_member.bot,
  ]
}
