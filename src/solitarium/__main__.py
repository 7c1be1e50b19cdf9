"""``python -m solitarium`` is the ``solitarium`` command."""

from solitarium.cli import main

if __name__ == "__main__":
    main()
