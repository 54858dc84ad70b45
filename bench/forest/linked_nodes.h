/* The hierarchy that a peer's user writes when few transforms move: one component with both values and the
 * sibling links, and a dirty list. A flush recomposes the subtree of each entry. Their order does not matter,
 * because an ancestor that comes later recomposes all below it again.
 *
 * A file defines the type Handle and its null value NO_NODE, includes this, and defines the five functions
 * that are declared first. */
#ifndef BENCH_LINKED_NODES_H
#define BENCH_LINKED_NODES_H

#include "operations.h"

#include <maths/compose.h>

typedef struct Node {
    MrtTrs3 local, world;
    Handle parent, first_child, previous, next;
} Node;

/// Fills the slots with entities that have a Node, whose value may be anything.
static void create_nodes(size_t count);
static void destroy_node(Handle e);
static Handle handle_of(size_t slot);
static bool is_alive(Handle e);
static Node *node_of(Handle e);

static Handle *dirty;
static size_t dirty_count;

static void link_node(Handle e, Node *node, Handle parent)
{
    Node *above = node_of(parent);
    node->parent = parent;
    node->previous = NO_NODE;
    node->next = above->first_child;
    if (node->next != NO_NODE)
        node_of(node->next)->previous = e;
    above->first_child = e;
}

static void unlink_node(const Node *node)
{
    if (node->next != NO_NODE)
        node_of(node->next)->previous = node->previous;
    if (node->previous != NO_NODE)
        node_of(node->previous)->next = node->next;
    else if (node->parent != NO_NODE)
        node_of(node->parent)->first_child = node->next;
}

static void build(const uint32_t *parents, const MrtTrs3 *locals, size_t count)
{
    dirty = (Handle *)allocate_cold(count, sizeof *dirty);
    create_nodes(count);
    for (size_t slot = 0; slot < count; slot++) {
        Handle e = handle_of(slot);
        Node *node = node_of(e);
        node->local = locals[slot];
        node->parent = node->first_child = node->previous = node->next = NO_NODE;
        if (parents[slot] == NO_PARENT)
            dirty[dirty_count++] = e;
        else
            link_node(e, node, handle_of(parents[slot]));
    }
}

static void set_locals(const uint32_t *slots, const MrtTrs3 *locals, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        Handle e = dirty[dirty_count++] = handle_of(slots[i]);
        node_of(e)->local = locals[i];
    }
}

static void reparent(const Reparenting *moves, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        Handle e = dirty[dirty_count++] = handle_of(moves[i].slot);
        Node *node = node_of(e);
        unlink_node(node);
        link_node(e, node, handle_of(moves[i].parent));
    }
}

static void compose_below(const Node *node)
{
    for (Handle e = node->first_child; e != NO_NODE;) {
        Node *child = node_of(e);
        mrti_compose_trs3(&child->world, &node->world, &child->local);
        if (child->first_child != NO_NODE)
            compose_below(child);
        e = child->next;
    }
}

static void flush(void)
{
    for (size_t i = 0; i < dirty_count; i++) {
        Node *node = node_of(dirty[i]);
        if (node->parent == NO_NODE)
            node->world = node->local;
        else
            mrti_compose_trs3(&node->world, &node_of(node->parent)->world, &node->local);
        compose_below(node);
    }
    dirty_count = 0;
}

/// Destroys a node, its later siblings, and all below them. A destroy may move other nodes in memory.
static void destroy_from(Handle e)
{
    while (e != NO_NODE) {
        const Node *node = node_of(e);
        Handle first_child = node->first_child, next = node->next;
        destroy_node(e);
        destroy_from(first_child);
        e = next;
    }
}

static void destroy_trees(const uint32_t *trees, size_t count)
{
    for (size_t i = 0; i < count; i++)
        destroy_from(handle_of((size_t)trees[i] * TREE_NODES));
}

static bool read_slot(uint32_t slot, MrtTrs3 *value)
{
    if (!is_alive(handle_of(slot)))
        return false;
    *value = node_of(handle_of(slot))->world;
    return true;
}

/// An initialiser for ForestOperations, given the file's own `open`.
#define LINKED_OPERATIONS(open)                                                                              \
    {                                                                                                        \
        open, read_slot, build, set_locals, flush, reparent, destroy_trees, NULL, NULL                       \
    }

#endif
