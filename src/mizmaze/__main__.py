"""`python -m mizmaze`."""

from mizmaze.cli import main

if __name__ == "__main__":
    main()
