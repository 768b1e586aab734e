#include "cli/messages.h"
#include "cli/option_numbers.h"
#include "cli/profile.h"
#include "render/event_list.h"

/* Returns 0 after a usage message. */
static unsigned wanted_kinds(const struct invocation *invocation)
{
    const char *list = option_value(invocation, "only");
    /* A sample has no dimensions, so it meets no condition. */
    if (!list)
        return ~(has_conditions(invocation) ? 1U << LISTED_SAMPLE : 0);
    for (unsigned kinds = 0;; list++) {
        size_t length = strcspn(list, ",");
        unsigned kind = 0;
        while (kind < LISTED_KINDS && (strncmp(list, listed_kind_names[kind], length) != 0 ||
                                       listed_kind_names[kind][length]))
            kind++;
        if (kind == LISTED_KINDS) {
            usage_error(invocation->verb, "there is no kind of event '%.*s'", (int)length, list);
            return 0;
        }
        kinds |= 1U << kind;
        if (!*(list += length))
            return kinds;
    }
}

static int run(const struct invocation *invocation)
{
    struct output out;
    size_t limit = 0;
    unsigned kinds = wanted_kinds(invocation);
    if (!kinds || !output_for(invocation, stdout, &out) ||
        !option_limit(invocation, "limit", &limit))
        return EXIT_USAGE;
    struct error error;
    struct profile_needs needs = {.critical_path = mentions_critical_path(invocation)};
    struct profile *profile = profile_open(invocation->operands[0], needs, &error);
    if (!profile)
        return fail(&error);
    struct selection selection;
    bool ok = profile_select(profile, invocation, &selection, &error);
    if (ok) {
        struct event_list list = event_list_of(&selection, kinds);
        render_event_list(&out, &profile->catalog, &list, limit);
        event_list_free(&list);
    }
    selection_free(&selection);
    profile_close(profile);
    return ok ? EXIT_SUCCESS : fail(&error);
}

static const struct option_spec events_options[] = {
    {"only", 0, "KIND[,KIND]", "start, finish, suspend, resume, unfinished, mark or sample"},
    {"limit", 'n', "N", "stop after that many"},
    {0},
};

static const struct verb events_verb = {
    .name = "events",
    .rank = 120,
    .summary = "The starts and finishes of tasks and regions, in order",
    .operands = "[TRACE]",
    .description =
        "One line an event, with the dimensions that were given at that end. The id pairs a start\n"
        "with its finish. For a program that never ends, set STRANDPROF_LOG instead.",
    .examples = "  strandprof events --limit 20\n"
                "  strandprof events --where rule=env --only finish --from 1s\n",
    .options = {events_options, selection_options, format_options},
    .max_operands = 1,
    .run = run,
};
VERB(events_verb);
