"""The catalogue of formations, their order, classification and cohesion."""
