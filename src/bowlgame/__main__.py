from bowlgame.cli.main import main

if __name__ == "__main__":  # the server's second process loads this file too
    main()
