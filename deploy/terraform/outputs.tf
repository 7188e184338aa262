output "register_commands" {
  description = "Give the bot the read-only Airflow role in each Composer environment, before its first call there."
  value = join("", [
    for composer in local.composers : format(
      "gcloud composer environments run %s --project %s --location %s users create -- -u accounts.google.com:%s -e %s -f dagdoctor -l - -r Viewer --use-random-password\n",
      composer.name, composer.project, composer.location, google_service_account.bot.unique_id, google_service_account.bot.email,
    )
  ])
}

output "secrets" {
  description = "The secrets that need a value before the service can start."
  value       = [for variable in local.operator_secrets : google_secret_manager_secret.all[variable].secret_id]
}

output "image_name" {
  description = "Where to push the image. Add a tag."
  value       = "${google_artifact_registry_repository.images.registry_uri}/dagdoctor"
}

output "service_account" {
  description = "The bot's identity."
  value       = google_service_account.bot.email
}

output "url" {
  description = "The service's address, for the Slack app's HTTP manifest and for webhooks."
  value       = one(google_cloud_run_v2_service.bot[*].uri)
}

output "notification_channels" {
  description = "By project. Add one to an alert policy of your own to have its alerts diagnosed."
  value       = { for project, channel in google_monitoring_notification_channel.bot : project => channel.name }
}
