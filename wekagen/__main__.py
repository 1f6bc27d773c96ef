from wekagen.cli import main

main()
