"""What each unit fires at, and whom it strikes."""
