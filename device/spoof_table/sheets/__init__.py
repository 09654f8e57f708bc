"""Spreadsheets: reading the CSV that people save, and writing CSV that opens cleanly."""
