variable "project" {
  description = "The id of the project that the bot runs in. Composer environments may be in others."
  type        = string
}

variable "region" {
  description = "The region of Cloud Run, Cloud SQL and the image repository."
  type        = string
}

variable "name" {
  description = "The name, or the prefix, of every resource."
  type        = string
  default     = "dagdoctor"

  validation {
    condition     = can(regex("^[a-z][a-z0-9-]{4,23}[a-z0-9]$", var.name))
    error_message = "Use 6 to 25 lowercase letters, digits and hyphens: service accounts are named after it."
  }
}

variable "config_file" {
  description = "dagdoctor's config. The environments, their secrets and their alert policies all come from it."
  type        = string
  default     = "../dagdoctor.yaml"

  validation {
    condition     = fileexists(var.config_file)
    error_message = "There is no such file. Copy deploy/dagdoctor.example.yaml to deploy/dagdoctor.yaml and edit it."
  }
}

variable "image" {
  description = "The image to run. Until it is set, everything is created but the service and its alerts."
  type        = string
  default     = null
}

variable "airflow_role_registered" {
  description = "Set it once you have run the register_commands output."
  type        = bool
  default     = false
}

variable "slack_mode" {
  description = "socket needs no public address. http makes the service public, and Slack then retries through outages."
  type        = string
  default     = "socket"

  validation {
    condition     = contains(["socket", "http"], var.slack_mode)
    error_message = "Use \"socket\" or \"http\"."
  }
}

variable "alert_webhooks" {
  description = "Also take alerts from Alertmanager or Grafana. It makes the service public and adds a shared token."
  type        = bool
  default     = false
}

variable "alert_policies" {
  description = "Changes to the policies in policies.yaml, by id."
  type = map(object({
    enabled   = optional(bool, true)
    threshold = optional(number)
    minutes   = optional(number)
  }))
  default = {}

  validation {
    condition     = length(setsubtract(keys(var.alert_policies), keys(local.policies))) == 0
    error_message = "The ids are: ${join(", ", keys(local.policies))}."
  }
}

variable "instances" {
  description = "How many replicas are always running. Each opens up to 10 database connections."
  type        = number
  default     = 1

  validation {
    condition     = contains([1, 2, 3, 4, 5], var.instances)
    error_message = "Use 1 to 5. With none, nothing runs the schedules; Slack allows 10 sockets, and a rollout doubles them."
  }
}

variable "network" {
  description = "A VPC to send all outgoing traffic through, for a private Airflow or a fixed address. It needs Cloud NAT."
  type        = object({ network = string, subnetwork = string })
  default     = null
}

variable "database_tier" {
  description = "The Cloud SQL machine type."
  type        = string
  default     = "db-g1-small"
}

variable "database_password_version" {
  description = "Raise it to set a new database password."
  type        = number
  default     = 1
}

variable "deletion_protection" {
  description = "Turn it off and apply before you destroy the database."
  type        = bool
  default     = true
}
