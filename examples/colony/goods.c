/* Inventories. */
#include "game.h"

enum { LARGEST_STACK = 999 };

int amount_of(const ColonyWorld *w, MrtEntity e, ColonyGood good)
{
    ColonyInventoryView inventory = colony_inventory_get(w, e);
    for (size_t i = 0; i < inventory.count; i++)
        if (inventory.values[i].good == good)
            return inventory.values[i].amount;
    return 0;
}

void add_goods(ColonyWorld *w, MrtEntity e, ColonyGood good, int amount)
{
    ColonyInventoryList inventory = colony_inventory_edit(w, e);
    for (size_t i = 0; i < inventory.count; i++)
        if (inventory.values[i].good == good) {
            int total = inventory.values[i].amount + amount;
            inventory.values[i].amount = total < LARGEST_STACK ? total : LARGEST_STACK;
            if (total == 0)
                colony_inventory_erase(w, e, i);
            return;
        }
    if (amount != 0)
        colony_inventory_push(w, e, (ColonyStack){good, amount});
}

bool take_goods(ColonyWorld *w, MrtEntity e, ColonyGood good, int amount)
{
    bool enough = amount_of(w, e, good) >= amount;
    if (enough)
        add_goods(w, e, good, -amount);
    return enough;
}

int unload(ColonyWorld *w, MrtEntity from, MrtEntity to)
{
    int total = 0;
    // A change of length ends a view, so each turn gets its own.
    for (ColonyInventoryView load; (load = colony_inventory_get(w, from)).count != 0;) {
        ColonyStack stack = load.values[0];
        colony_inventory_erase(w, from, 0);
        add_goods(w, to, stack.good, stack.amount);
        total += stack.amount;
    }
    return total;
}
