"""`python -m hexfleet`, for where pip's scripts are not on the PATH."""

from hexfleet.cli.main import main

if __name__ == "__main__":
    main()
