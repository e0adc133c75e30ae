variable "before" {}

resource "aws_instance" "edited" {
  ami = lookup(var.amis,
  tags = {
}

output "after" {
  value = 1
}
