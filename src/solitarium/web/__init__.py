"""The site: Django apps by subject, and the HTTP API that they make up."""
