"""What one file says about its names: scopes, bindings, and the expressions between them."""
