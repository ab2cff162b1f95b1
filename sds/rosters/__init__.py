"""Forces as people write them: .mul, CSV and plain text."""
