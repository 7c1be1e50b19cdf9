"""What every request passes through: the API object, errors and middleware."""
