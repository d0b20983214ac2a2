"""From reviews to their pros and cons."""
