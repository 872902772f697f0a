"""The field's data sets and exchange formats."""
