"""The public model, and the jobs behind the commands. Joins the layers below and computes nothing."""
