"""The HTTP API and its page: requests in, responses out."""
