"""The thirteen tactics, and when a force changes from one to another."""
