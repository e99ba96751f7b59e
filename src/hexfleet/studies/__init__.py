"""The shipped studies. Each is published under the `hexfleet.studies` entry point, and may import its ruleset."""
