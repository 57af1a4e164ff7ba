from bowlgame.cli.main import main

main()
