mortise generate schema/game.ecs -o . --with-runtime
cc *.c -lm -o play
