# The operator's config file, with what the Pub/Sub push subscription's token will say added to it.

locals {
  given        = yamldecode(trimprefix(file(var.config_file), "\uFEFF"))
  takes_alerts = try(local.given.alerts, null) != null
  push_token   = { audience = var.name, service_account = google_service_account.push.email }
  config = yamlencode(merge(local.given, {
    for key, alerts in local.given : key => merge(alerts, { pubsub = local.push_token })
    if key == "alerts" && local.takes_alerts
  }))

  composers = {
    for name, environment in local.given.environments :
    name => regex("(?i)^projects/(?P<project>[^/]+)/locations/(?P<location>[^/]+)/environments/(?P<name>[^/]+)$", environment.composer)
    if try(environment.composer, null) != null
  }
  composer_projects = toset(values(local.composers)[*].project)
}

# Not a secret, but this is how Cloud Run mounts a file.
resource "google_secret_manager_secret_version" "config" {
  secret          = google_secret_manager_secret.all["config"].id
  secret_data     = local.config
  deletion_policy = "ABANDON" # the previous revision serves until the next is healthy

  lifecycle {
    precondition {
      condition     = !anytrue([for project in local.composer_projects : can(regex("^[0-9]+$", project))])
      error_message = "Name each Composer environment's project by its id, not its number: alert policies filter on the id."
    }
  }
}
