"""``python -m rolescope``: the same as the ``rolescope`` command."""

from rolescope.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
