/* Inserting and erasing values of a type that is known only at run time. */
#include "store/store.h"

void mrti_store_insert_any(const MrtiWorld *w, MrtiStore *store, MrtiIndexes owners, unsigned reason)
{
    mrti_store_insert(w, store, owners, store->handles->generations[owners.first], store->flags | reason);
}

void mrti_store_erase_any(MrtiStore *store, MrtiIndexes owners)
{
    mrti_store_erase(store, owners, store->flags);
}
