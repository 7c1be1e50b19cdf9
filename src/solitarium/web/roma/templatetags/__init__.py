"""Tags for Roma's templates."""
