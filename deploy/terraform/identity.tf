# Everything that the bot may do. secrets.tf adds the right to read its own secrets.

resource "google_service_account" "bot" {
  account_id   = var.name
  display_name = "dagdoctor: reads Composer, its metrics and its logs"

  depends_on = [google_project_service.apis]
}

# Not roles/composer.user, which can also run DAGs.
resource "google_project_iam_member" "reader" {
  for_each = {
    for pair in setproduct(local.composer_projects, ["composer", "logging", "monitoring"]) :
    join("/", pair) => { project = pair[0], role = "roles/${pair[1]}.viewer" }
  }

  project = each.value.project
  role    = each.value.role
  member  = google_service_account.bot.member
}

resource "google_project_iam_member" "database" {
  project = var.project
  role    = "roles/cloudsql.client"
  member  = google_service_account.bot.member

  condition {
    title      = "Its own instance"
    expression = "resource.name == 'projects/${var.project}/instances/${google_sql_database_instance.state.name}' && resource.service == 'sqladmin.googleapis.com'"
  }
}
