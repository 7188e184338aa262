terraform {
  required_version = ">= 1.11" # write-only arguments keep the database's password out of the state

  required_providers {
    google = {
      source  = "registry.terraform.io/hashicorp/google"
      version = "~> 7.33"
    }
    random = {
      source  = "registry.terraform.io/hashicorp/random"
      version = "~> 3.9"
    }
  }
}

provider "google" {
  project = var.project
  region  = var.region
}

resource "google_project_service" "apis" {
  for_each = toset([
    "artifactregistry", "cloudresourcemanager", "composer", "iam", "logging", "monitoring", "pubsub", "run",
    "secretmanager", "sqladmin",
  ])

  service            = "${each.key}.googleapis.com"
  disable_on_destroy = false
}

resource "google_artifact_registry_repository" "images" {
  repository_id = var.name
  location      = var.region
  format        = "DOCKER"

  depends_on = [google_project_service.apis]
}
