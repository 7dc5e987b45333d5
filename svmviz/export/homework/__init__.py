"""What a lecturer takes away from a sheet: a gradebook, a report, and pages to print."""
