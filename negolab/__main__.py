from negolab.cli import main

main()
