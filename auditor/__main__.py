from auditor.cli.process import entry_point

entry_point()
