#!/usr/bin/env python
"""The same command line as `negolab`."""

from negolab.cli import main

if __name__ == "__main__":
    main()
