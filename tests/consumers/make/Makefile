MORTISE := $(shell pkg-config --variable=generator mortise)
CPPFLAGS += -Ibuild $(shell pkg-config --cflags mortise)
LDLIBS += $(shell pkg-config --libs mortise)

build/play: main.c build/game.c build/game.h
	$(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) main.c build/game.c $(LDLIBS) -o $@

build/%.h build/%.c: schema/%.ecs
	"$(MORTISE)" generate $< -o build --depfile build/$*.d

-include build/game.d
