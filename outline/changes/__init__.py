"""What a change touched, and the tests that it affects."""
