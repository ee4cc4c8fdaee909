"""`audit accept`: the drafts of a project with their evidence, and the edits that decide them."""
