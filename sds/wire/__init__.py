"""The gRPC messages, their translation to domain objects, and recordings."""
