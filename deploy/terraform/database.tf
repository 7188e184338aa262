# The job queue. Cloud Run's disk does not last, so SQLite will not do.

resource "google_sql_database_instance" "state" {
  name                = var.name
  region              = var.region
  database_version    = "POSTGRES_17"
  deletion_protection = var.deletion_protection

  settings {
    edition = "ENTERPRISE" # the default edition has no small tiers
    tier    = var.database_tier

    # The address is public, but admits only Cloud SQL's connector, which checks IAM.
    connector_enforcement = "REQUIRED"
    ip_configuration {
      ipv4_enabled = true
      ssl_mode     = "ENCRYPTED_ONLY"
    }

    # Enough for the most replicas, twice over during a rollout.
    database_flags {
      name  = "max_connections"
      value = "120"
    }

    backup_configuration {
      enabled = true
    }
  }

  depends_on = [google_project_service.apis]
}

resource "google_sql_database" "state" {
  name            = "dagdoctor"
  instance        = google_sql_database_instance.state.name
  deletion_policy = "ABANDON" # it goes with the instance
}

ephemeral "random_password" "database" {
  length  = 40
  special = false
}

resource "google_sql_user" "bot" {
  name                = "dagdoctor"
  instance            = google_sql_database_instance.state.name
  password_wo         = ephemeral.random_password.database.result
  password_wo_version = var.database_password_version
  deletion_policy     = "ABANDON" # PostgreSQL will not drop a user that owns tables

  depends_on = [google_sql_database.state, google_secret_manager_secret.all]
}

# Each apply draws another password, so the user and this must be written by the same one. This comes straight after
# the user; if an apply stops between the two, raise database_password_version.
resource "google_secret_manager_secret_version" "database" {
  secret = google_secret_manager_secret.all["DAGDOCTOR_DATABASE_URL"].id
  secret_data_wo = format(
    "postgresql://%s:%s@/%s?host=/cloudsql/%s",
    google_sql_user.bot.name,
    ephemeral.random_password.database.result,
    google_sql_database.state.name,
    google_sql_database_instance.state.connection_name,
  )
  secret_data_wo_version = var.database_password_version
}
