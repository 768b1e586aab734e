#include "adapt/tbb/graph_nodes.h"

#include "adapt/call_sites/symbol_table.h"
#include "adapt/tbb/objects.h"
#include "record/site.h"

enum {
    NODE_MAX_WORDS = 96,
    BODY_CALL = 2 /* among its methods, after the destructors */
};

static const struct spr_site_kind node_site = {"flow_graph", ADDRESS_FUNCTION};

static const void *peek_word(const void *address)
{
    const void *word;
    object_peek(address, &word, sizeof word);
    return word;
}

/* A node keeps its body, and beside it a copy to be reset to: two objects of one class. */
static bool is_body_and_copy(const void *body, const void *copy)
{
    const void *methods = body != copy ? peek_word(body) : NULL;
    if (!methods || peek_word(copy) != methods)
        return false;
    /* It may be no table of methods at all, so object_class() is not safe yet. */
    const void *const *table = methods;
    struct code_owner owner;
    symbol_table_look_up(peek_word(table + BODY_CALL), &owner);
    char class_name[64] = "";
    const char *const *type_info = peek_word(table - 1);
    if (type_info)
        object_peek(peek_word(type_info + 1), class_name, sizeof class_name - 1);
    return strstr(class_name, "_body_leaf") || strstr(owner.symbol, "_body_leaf");
}

/* The task's first member is the graph, which a node also refers to, ahead of its body. */
struct body_location tbb_locate_body(const struct tbb_task *task)
{
    const void *const *members = tbb_members(task);
    for (size_t node_word = 1; node_word < TBB_SURE_MEMBERS; node_word++) {
        const void *node[NODE_MAX_WORDS];
        object_peek(members[node_word], node, sizeof node);
        bool is_in_graph = false;
        for (size_t i = 0; i + 1 < NODE_MAX_WORDS; i++) {
            if (is_in_graph && is_body_and_copy(node[i], node[i + 1]))
                return (struct body_location){(uint16_t)node_word, (uint16_t)i};
            is_in_graph |= node[i] == members[0];
        }
    }
    return (struct body_location){0, 0};
}

uint32_t tbb_body_site(struct spr_thread *thread, const struct tbb_task *task,
                       struct body_location location)
{
    const void *const *node = tbb_members(task)[location.node_word];
    const void *const *methods = *(const void *const *const *)node[location.body_word];
    uint32_t site = site_find(methods, &node_site);
    return site ? site
                : spr_define_site(thread, methods, &node_site, methods[BODY_CALL],
                                  &(struct spr_source){.class_name = object_class(methods)});
}
