# Cloud Monitoring -> topic -> push with an OIDC token. A webhook's token would sit in a URL, and so in request logs.

locals {
  alerting       = local.deployed && local.takes_alerts
  alert_projects = toset([for project in local.composer_projects : project if local.alerting])
}

data "google_project" "all" {
  for_each = setunion(local.composer_projects, [var.project])

  project_id = each.key
}

# It has no role. Its only use is to be named in the token.
resource "google_service_account" "push" {
  account_id   = "${var.name}-push"
  display_name = "dagdoctor: signs Pub/Sub's pushes"

  depends_on = [google_project_service.apis]
}

resource "google_pubsub_topic" "alerts" {
  name = "${var.name}-alerts"

  depends_on = [google_project_service.apis]
}

resource "google_service_account_iam_member" "signer" {
  count = local.alerting ? 1 : 0

  service_account_id = google_service_account.push.name
  role               = "roles/iam.serviceAccountTokenCreator"
  member             = "serviceAccount:service-${data.google_project.all[var.project].number}@gcp-sa-pubsub.iam.gserviceaccount.com"

  depends_on = [google_pubsub_topic.alerts]
}

resource "google_pubsub_subscription" "alerts" {
  count = local.alerting ? 1 : 0

  name  = "${var.name}-alerts"
  topic = google_pubsub_topic.alerts.id

  push_config {
    push_endpoint = "${google_cloud_run_v2_service.bot[0].uri}/alerts/pubsub"
    oidc_token {
      service_account_email = local.push_token.service_account
      audience              = local.push_token.audience
    }
  }

  retry_policy {
    minimum_backoff = "5s"
    maximum_backoff = "120s"
  }

  expiration_policy {
    ttl = "" # never: by default, a month without alerts would delete it
  }

  depends_on = [google_service_account_iam_member.signer]
}

# A policy can use only the channels of its own project.
resource "google_monitoring_notification_channel" "bot" {
  for_each = local.alert_projects

  project      = each.key
  display_name = var.name
  type         = "pubsub"
  labels       = { topic = google_pubsub_topic.alerts.id }
}

resource "google_pubsub_topic_iam_member" "monitoring" {
  for_each = local.alert_projects

  topic  = google_pubsub_topic.alerts.id
  role   = "roles/pubsub.publisher"
  member = "serviceAccount:service-${data.google_project.all[each.key].number}@gcp-sa-monitoring-notification.iam.gserviceaccount.com"

  depends_on = [google_monitoring_notification_channel.bot] # a project's first channel creates this account
}
