from relnotes.cli import main

main()
