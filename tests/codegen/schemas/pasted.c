/* The defaults of pasted.ecs, against what the C compiler makes of the same expressions. */
#undef NDEBUG
#include <assert.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "game.h"

static void check_numbers(void)
{
    GameNumbers n = game_numbers_default();
    assert(n.mask == 0xFFu && n.all == ~0u && n.shifted == ~0u << 4);
    assert(n.big == INT64_MIN && n.wide == ~0ul && n.top == UINT64_MAX && n.low == ~0u);
    assert(n.cleared == 0xF0 && n.octal == 017 && n.sum == (1 + 2) * 3 - -7 / 2 + -7 % 4);
    assert(n.small_one == -128 && n.none == SIZE_MAX && n.letter == 'a' && n.quote == '\'');
    assert(n.one == 1.f && n.tenth == .1f && n.largest == FLT_MAX && signbit(n.negative_zero) && n.hex == 3);
    assert(n.step == 1.0 / 60 && n.half == 0.5L && n.yes);
    assert(n.layers == 5 && n.layer == GAME_LAYER_AIR && GAME_LAYER_LOWEST == INT32_MIN);
}

static void check_texts(const GameWorld *w)
{
    GameTexts t = game_texts_default();
    assert(strcmp(t.title, "What?\?! \"\303\251\"\0011") == 0);
    assert(strcmp(t.name, "player") == 0 && strcmp(t.rows[1], "c") == 0 && t.list == NULL);
    assert(t.first == 1 && t.second == 2 && t.again == 1 && t.empty == 0);
    assert(strcmp(game_string_text(w, t.second), "a") == 0);
}

static void check_shapes(const GameShapes *s)
{
    assert(s->matrix[0][0] == 1 && s->matrix[1][0] == 0 && s->matrix[2][3] == 7);
    assert(s->ranges[0].min == 2 && s->ranges[0].max == 10 && s->ranges[1].min == 1);
    assert(s->ranges[2].min == 1 && s->ranges[2].max == 5);
    assert(s->lane.range.min == 0 && s->lane.range.max == 10);
    assert(s->numbers.mask == 1 && s->numbers.letter == 'a');
    assert(s->turns[1].w == 1 && s->turn.x == 1 && s->turn.w == 1);
    assert(s->identity.m[0] == 1 && s->identity.m[1] == 0 && s->identity.m[15] == 1);
    assert(s->place.y == 2 && s->place.z == 0 && sizeof s->worn == 2 * sizeof(MrtEntity));
    assert(s->before == 1 && s->after == 2 && s->near == 0.1f && s->far == 100);
    assert(_Alignof(GameRange) == _Alignof(double) && _Alignof(GameLane) == 32);
}

#if GAME_ROW_COUNT != 3
#error "a whole constant suits the preprocessor"
#endif

static void check_named(void)
{
    GameNamed n = game_named_default();
    GameItemId *row = n.grid[1];
    assert(row[2] == GAME_NO_ITEM && GAME_NO_ITEM == 0xFFFF && sizeof(GameRow) == 6 && sizeof n.items == 6);
    assert(n.ranges[0].min == -GAME_GRAVITY * -1 && n.ranges[1].max == 10 && n.box.size.y == 2);
    assert(n.layers == GAME_WET && n.layers == 5 && n.split.quot == 7 && n.split.rem == 1);
    assert(sizeof GAME_GRAVITY == sizeof(float) && GAME_TICK == 1.0 / 60);
    assert(GAME_ONE_BIT << 40 == 0x10000000000 && GAME_NO_FLAGS == ~0u);
}

static void check_enum_text(void)
{
    GameSide side = GAME_SIDE_LEFT;
    assert(strcmp(game_side_to_text(GAME_SIDE_ALSO_RIGHT), "right") == 0 && !game_side_to_text((GameSide)1));
    assert(strcmp(game_layer_to_text(GAME_LAYER_LOWEST), "lowest") == 0);
    assert(game_side_from_text("starboard", &side) && side == 3);
    assert(!game_side_from_text("Left", &side) && !game_side_from_text(NULL, &side) && side == 3);
    assert(game_side_from_text("left", &side) && side == GAME_SIDE_LEFT);
}

int main(void)
{
    GameWorld *w = game_world_create(NULL);
    check_numbers();
    check_named();
    check_enum_text();
    check_texts(w);
    check_shapes(game_shapes_get(w));
    game_world_destroy(w);
    puts("as written");
    return 0;
}
