"""The only place that cuts text: sentences, clauses, tokens, and which language it is in."""
