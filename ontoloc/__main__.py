"""``python -m ontoloc``."""

from ontoloc.cli import main

if __name__ == "__main__":
    main()
