from verbgraph.cli import main

main()
