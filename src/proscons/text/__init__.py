"""The only place that cuts text: sentences, tokens, and which language it is in."""
