"""The `audit` command. Only this package prints or exits."""
