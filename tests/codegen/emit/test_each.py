"""What optimisers make of `each`: the body is compiled into a vector loop, and keeps its meaning."""

import shutil

import pytest

SCHEMA = """world game;
component Pos [direct] { float x, y; }
component Vel { float x, y; }
component Heat [tracked] { float value; }
query Slowing { Vel; }
query Warming { Heat; }
query Moving { Pos; const Vel; }
"""
BODIES = {
    "slowing": "it->vel->x *= *(float *)context; it->vel->y *= *(float *)context;",
    "warming": "it->heat->value += *(float *)context;",
    "moving": "it->pos->x += it->vel->x * *(float *)context; it->pos->y += it->vel->y * *(float *)context;",
}
REPORTS = {"gcc": "-fopt-info-vec-optimized", "clang": "-Rpass=loop-vectorize"}

FOLLOW_THE_LEADER = """#include <stdio.h>
#include "game.h"

static inline void follow(const GameMoving *it, void *leader)
{
    it->pos->x += ((const GamePos *)leader)->x + it->vel->x + 1;
}

int main(void)
{
    MrtEntity e[64];
    GameWorld *w = game_world_create(NULL);
    game_entity_spawn(w, GAME_MASK(GAME_ID_POS, GAME_ID_VEL), 64, e);
    game_moving_each(w, follow, game_pos_edit(w, e[1]));
    for (int i = 0; i < 4; i++)
        printf("%g ", game_pos_get(w, e[i])->x);
    game_world_destroy(w);
    return 0;
}
"""


@pytest.mark.parametrize(
    ("compiler", "query", "options"),
    [
        ("gcc", "slowing", "-O2"),
        ("gcc", "warming", "-O2 -fvect-cost-model=dynamic"),
        ("gcc", "moving", "-O2 -fvect-cost-model=dynamic"),
        ("gcc", "moving", "-O3"),
        ("clang", "slowing", "-O2"),
        ("clang", "warming", "-O2"),
        ("clang", "moving", "-O2"),
    ],
)
def test_the_body_is_inlined_and_vectorised(project, compiler, query, options):
    if not shutil.which(compiler):
        pytest.skip(f"needs {compiler}")
    project.generate(SCHEMA)
    project.write(
        "system.c",
        f"""#include "game.h"
static inline void the_body(const Game{query.title()} *it, void *context) {{ {BODIES[query]} }}
void update(GameWorld *w, float dt) {{ game_{query}_each(w, the_body, &dt); }}
""",
    )
    include = f"-I{project.root / 'runtime/include'}"
    result = project.run([compiler, *options.split(), REPORTS[compiler], include, "-S", "-o-", "system.c"])
    assert "loop vectorized" in result.stderr or "vectorized loop" in result.stderr, result.stderr
    assert "the_body" not in result.stdout


@pytest.mark.parametrize("level", ["-O2", "-O3"])
def test_a_body_sees_what_it_wrote_for_an_earlier_entity(project, run_program, level):
    project.generate(SCHEMA)
    project.write("main.c", FOLLOW_THE_LEADER)
    assert run_program("main.c", "game.c", level) == "1 1 2 2 "
