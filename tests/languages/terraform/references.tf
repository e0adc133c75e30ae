module "network" {
  source = "./network"
  cidr   = cidrsubnet(var.cidr, 4, local.offset)
}

output "id" {
  value = "${aws_s3_bucket.logs.id}-${module.network.id}-${data.aws_ami.base.id}"
}
