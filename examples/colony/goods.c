/* Inventories. */
#include "game.h"

enum { LARGEST_STACK = 999 };

/* Returns the length of the inventory if it has no such stack. */
static size_t find_stack(ColonyInventoryView inventory, ColonyGood good)
{
    size_t i = 0;
    while (i < inventory.count && inventory.values[i].good != good)
        i++;
    return i;
}

int amount_of(const ColonyWorld *w, MrtEntity e, ColonyGood good)
{
    ColonyInventoryView inventory = colony_inventory_get(w, e);
    size_t i = find_stack(inventory, good);
    return i < inventory.count ? inventory.values[i].amount : 0;
}

static void set_amount(ColonyWorld *w, MrtEntity e, ColonyGood good, int amount)
{
    ColonyInventoryView inventory = colony_inventory_get(w, e);
    size_t i = find_stack(inventory, good);
    if (i < inventory.count && amount == 0)
        colony_inventory_erase(w, e, i);
    else if (i < inventory.count)
        colony_inventory_edit(w, e).values[i].amount = amount;
    else if (amount != 0)
        colony_inventory_push(w, e, (ColonyStack){good, amount});
}

void add_goods(ColonyWorld *w, MrtEntity e, ColonyGood good, int amount)
{
    int total = amount_of(w, e, good) + amount;
    set_amount(w, e, good, total < LARGEST_STACK ? total : LARGEST_STACK);
}

bool take_goods(ColonyWorld *w, MrtEntity e, ColonyGood good, int amount)
{
    int left = amount_of(w, e, good) - amount;
    if (left >= 0)
        set_amount(w, e, good, left);
    return left >= 0;
}

int unload(ColonyWorld *w, MrtEntity from, MrtEntity to)
{
    int total = 0;
    // Adding may make an inventory grow, which ends every view, so each turn gets its own.
    for (size_t i = 0; i < colony_inventory_get(w, from).count; i++) {
        ColonyStack stack = colony_inventory_get(w, from).values[i];
        add_goods(w, to, stack.good, stack.amount);
        total += stack.amount;
    }
    colony_inventory_resize(w, from, 0);
    return total;
}
