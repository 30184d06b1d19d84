"""The numbers and tables of a ruleset, and the ruleset that a question is asked under."""
