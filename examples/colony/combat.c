/* Fighting. Parallel loops decide who sees, hits and dies, and send events. Plain loops carry those out. */
#include "game.h"

enum { LOOK_PERIOD = 16, EFFECT_FRAMES = 150, BURN_PERIOD = 30, ALARM_FRAMES = 600, VETERAN_KILLS = 3 };

/* Each faction has its own keys, so a search for enemies never meets a friend. */
static uint64_t cell_key(const ColonyWorld *w, MrtEntity faction, MrtVec2 at)
{
    return (uint64_t)id_of(w, faction) << 32 | (uint32_t)square_of(at);
}

void enter_grid(ColonyWorld *w, MrtEntity e)
{
    colony_cell_set(w, e, (ColonyCell){cell_key(w, faction_of(w, e), place_of(w, e))});
}

bool suffers(ColonyEffectsView effects, ColonyStatus status)
{
    for (size_t i = 0; i < effects.count; i++)
        if (effects.values[i].status == status)
            return true;
    return false;
}

static MrtEntity nearest_enemy(const ColonyWorld *w, MrtEntity e, MrtVec2 at)
{
    MrtEntity nearest = MRT_NULL;
    float least = SIGHT;
    for (ColonyWarIter war = colony_war_from(w, faction_of(w, e)); colony_war_next(&war);)
        for (int dy = -SIGHT; dy <= SIGHT; dy += SIGHT)
            for (int dx = -SIGHT; dx <= SIGHT; dx += SIGHT) {
                uint64_t key = cell_key(w, war.entity, (MrtVec2){at.x + (float)dx, at.y + (float)dy});
                for (ColonyCellIter it = colony_cell_begin_by_key(w, key); colony_cell_next(&it);) {
                    float apart = distance(at, place_of(w, it.entity));
                    if (apart < least) {
                        least = apart;
                        nearest = it.entity;
                    }
                }
            }
    return nearest;
}

static void fight(const ColonyFightersSpan *s, void *w)
{
    for (size_t i = 0; i < s->count; i++) {
        MrtEntity e = colony_fighters_span_entity(s, i), target = colony_targets_target(w, e);
        MrtVec2 at = s->place[i].at;
        // Each looks from its own side of the crowd, so that they do not all go for one enemy.
        MrtVec2 lane = s->mover ? s->mover[i].lane : (MrtVec2){0, 0};
        if ((now(w) + s->id[i].number) % LOOK_PERIOD == 0) {
            MrtEntity enemy = nearest_enemy(w, e, add(at, lane));
            if (!mrt_same(enemy, target))
                colony_spotted_send_by(w, e, (ColonySpotted){e, enemy});
        }
        if (mrt_is_null(target))
            continue;

        ColonyWeapon *weapon = &s->weapon[i];
        float apart = distance(at, place_of(w, target));
        bool in_range = apart <= weapon->range;
        if (s->mover)
            s->mover[i].goal =
                in_range ? at : add(place_of(w, target), scaled(lane, fminf(1, 0.12f * apart)));
        if (in_range && now(w) >= weapon->ready_at) {
            weapon->ready_at = now(w) + weapon->period;
            float damage = weapon->damage * (s->veteran ? 1.5f : 1);
            colony_hit_send_by(w, e, (ColonyHit){target, e, damage, weapon->inflicts});
        }
    }
}

static void take_aim(ColonyWorld *w, ColonySpotted spotted)
{
    if (mrt_is_null(spotted.enemy))
        colony_targets_unlink_from(w, spotted.who);
    else if (colony_targets_link(w, spotted.who, spotted.enemy) == MRT_OK)
        colony_fighting_add(w, spotted.who);
}

static void run_effects(ColonyWorld *w, MrtEntity e, ColonyEffectsView effects)
{
    if (now(w) % BURN_PERIOD == 0 && suffers(effects, COLONY_STATUS_BURNING))
        colony_hit_send(w, (ColonyHit){.victim = e, .damage = 4});
    // All last equally long, so the oldest ends first.
    if (effects.count == 0)
        colony_effects_remove(w, e);
    else if (effects.values[0].until <= now(w))
        colony_effects_erase(w, e, 0);
}

static void take_hit(ColonyWorld *w, ColonyHit hit)
{
    ColonyHealth *health = colony_health_edit(w, hit.victim);
    bool fatal = health->points > 0 && health->points <= hit.damage;
    health->points -= hit.damage;
    if (hit.inflicts != COLONY_STATUS_NONE && !suffers(colony_effects_get(w, hit.victim), hit.inflicts))
        colony_effects_push(w, hit.victim, (ColonyEffect){hit.inflicts, now(w) + EFFECT_FRAMES});

    MrtEntity owner = colony_realm_parent(w, hit.victim);
    ColonyTown *town = colony_town_edit(w, owner);
    if (town) {
        if (town->alarm_until < now(w))
            announce(w, "%s is under attack", owner, MRT_NULL);
        town->alarm_until = now(w) + ALARM_FRAMES;
        colony_asleep_remove(w, owner);
    }
    ColonyWeapon *weapon = colony_weapon_edit(w, hit.attacker);
    if (weapon) {
        if (fatal && ++weapon->kills == VETERAN_KILLS)
            colony_veteran_add(w, hit.attacker);
        ColonyMark mark = weapon->range > 1 ? COLONY_MARK_SHOT : COLONY_MARK_BLOW;
        leave_trace(w, place_of(w, hit.victim),
                    (ColonyTrace){mark, hit.inflicts, place_of(w, hit.attacker), .life = 14});
    }
}

static void heal_or_die(const ColonyMortalsSpan *s, void *w)
{
    for (size_t i = 0; i < s->count; i++) {
        MrtEntity e = colony_mortals_span_entity(s, i);
        if (s->health[i].points <= 0)
            colony_died_send_by(w, e, (ColonyDied){e});
        else
            s->health[i].points = fminf(s->health[i].full, s->health[i].points + 0.02f);
    }
}

/* Its lists, its place in the grid and every link to it go with it. */
static void bury(ColonyWorld *w, MrtEntity e)
{
    if (colony_name_has(w, e))
        announce(w, "%s has fallen", e, MRT_NULL);
    leave_trace(w, place_of(w, e), (ColonyTrace){.mark = COLONY_MARK_DEATH, .life = 240});
    colony_entity_destroy(w, e);
}

void run_combat(ColonyWorld *w)
{
    colony_fighters_parallel(w, fight, w);
    for (ColonySpottedIter it = colony_spotted_begin(w); colony_spotted_next(&it);)
        take_aim(w, *it.value);
    for (ColonyAfflicted it = colony_afflicted_begin(w); colony_afflicted_next(&it);)
        run_effects(w, it.entity, it.effects);
    for (ColonyHitIter it = colony_hit_begin(w); colony_hit_next(&it);)
        take_hit(w, *it.value);

    colony_mortals_parallel(w, heal_or_die, w);
    for (ColonyDiedIter it = colony_died_begin(w); colony_died_next(&it);)
        bury(w, it.value->who);
    for (ColonyVictors it = colony_victors_begin(w); colony_victors_next(&it);)
        colony_idle_add(w, it.entity);

    colony_spotted_clear(w);
    colony_hit_clear(w);
    colony_died_clear(w);
}
