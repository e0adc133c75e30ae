terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
  backend "s3" {}
}

provider "aws" {
  region = var.region
}

# Where it runs.
variable "region" {
  type = string
  validation {
    condition = length(var.region) > 0
  }
}

locals {
  prefix = "app-${var.region}"
  tags = {
    team = "harbour"
  }
}

data "aws_ami" "base" {}

resource "aws_s3_bucket" "logs" {
  policy = <<-EOT
    resource "fake" "one" {
  EOT
  dynamic "rule" {
    for_each = [for x in var.rules : x if x.on]
    content {
      id = provider::aws::arn_parse(rule.value)
    }
  }
}

resource aws_vpc bare {}

module "network" {
  source = "./network"
}

output "bucket" {
  value = aws_s3_bucket.logs.id
}

moved {
  from = aws_vpc.old
  to   = aws_vpc.bare
}
