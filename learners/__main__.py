"""`python -m learners` is the `fca-learn` command."""

from learners.cli import main

if __name__ == "__main__":
    main()
