"""Spider, at one, two or four suits."""
