/* An attribute evaluator for a language of numbers, sums and `let`, profiled by rule and cache hit.
 * The rule `level` does not keep its results, so it is evaluated far more often than there are
 * nodes.
 *
 *     ./attributes              prints the tables by rule and cached
 *     ./attributes node,rule    prints others
 *     ./attributes ''           opens the shell */
#include <stdio.h>
#include <stdlib.h>
#include <strandprof.h>

enum kind {
    NUMBER,
    VARIABLE,
    SUM,
    LET
};

enum rule {
    VALUE,
    BINDER,
    LEVEL,
    RULES
};

static const char *const kind_names[] = {"number", "variable", "sum", "let"};
static const char *const rule_names[] = {"value", "binder", "level"};

struct node {
    enum kind kind;
    long literal; /* a number; or for a variable, the level of its `let` */
    int parent, left, right;
    bool is_cached[RULES];
    long cache[RULES];
};

static struct node nodes[1 << 14];
static int node_count;

/* A `let` binds its left side for its right. */
static int grow(int parent, int height, int lets)
{
    static unsigned long seed = 1;
    seed = seed * 6364136223846793005 + 1442695040888963407;
    int choice = (int)(seed >> 40);
    int id = node_count++;
    struct node *node = &nodes[id];
    node->parent = parent;
    if (height) {
        node->kind = choice % 2 ? SUM : LET;
        node->left = grow(id, height - 1, lets);
        node->right = grow(id, height - 1, lets + (node->kind == LET));
    } else {
        node->kind = lets && choice % 4 ? VARIABLE : NUMBER;
        node->literal = choice / 4 % (node->kind == VARIABLE ? lets : 10);
    }
    return id;
}

static long attribute(enum rule rule, int id);

static long value(const struct node *node, int id)
{
    if (node->kind == NUMBER)
        return node->literal;
    if (node->kind == VARIABLE)
        return attribute(VALUE, nodes[attribute(BINDER, id)].left);
    long left = node->kind == SUM ? attribute(VALUE, node->left) : 0;
    return (left + attribute(VALUE, node->right)) % 1000003;
}

static bool is_body(int id)
{
    return nodes[nodes[id].parent].kind == LET && nodes[nodes[id].parent].right == id;
}

static long binder(const struct node *variable, int id)
{
    while (!is_body(id) || attribute(LEVEL, nodes[id].parent) != variable->literal)
        id = nodes[id].parent;
    return nodes[id].parent;
}

/* How many bindings are in scope. */
static long level(const struct node *node, int id)
{
    return id ? attribute(LEVEL, node->parent) + is_body(id) : 0;
}

static long attribute(enum rule rule, int id)
{
    static long (*const equations[RULES])(const struct node *, int) = {value, binder, level};
    struct node *node = &nodes[id];
    sp_region region = sp_begin("attribute", sp_str("rule", rule_names[rule]),
                                sp_str("node", kind_names[node->kind]));
    bool hit = node->is_cached[rule];
    if (!hit)
        node->cache[rule] = equations[rule](node, id);
    node->is_cached[rule] = rule != LEVEL; /* The fault: make this true. */
    sp_end(region, sp_bool("cached", hit));
    return node->cache[rule];
}

static void evaluate(void *result)
{
    *(long *)result = attribute(VALUE, 0);
}

int main(int argc, char **argv)
{
    grow(0, 13, 0);
    long result;
    sp_profile(evaluate, &result, argc > 1 ? argv[1] : "rule,cached");
    printf("%ld\n", result);
    return EXIT_SUCCESS;
}
