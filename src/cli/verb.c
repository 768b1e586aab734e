#include "cli/verb.h"

#include "base/numbers.h"
#include "cli/help.h"
#include "cli/messages.h"
#include "cli/suggestion.h"

#include <getopt.h>
#include <string.h>

/* The linker defines these two. */
extern const struct verb *const first_verb[] __asm__("__start_strandprof_verbs");
extern const struct verb *const past_last_verb[] __asm__("__stop_strandprof_verbs");

enum {
    FIRST_OPTION_CODE = 256
};

static const struct option_spec help_option = {"help", 'h', NULL, NULL};

static int by_rank(const void *left, const void *right)
{
    return COMPARE((*(const struct verb *const *)left)->rank,
                   (*(const struct verb *const *)right)->rank);
}

verb_vector verbs_all(void)
{
    verb_vector verbs = {0};
    for (const struct verb *const *verb = first_verb; verb != past_last_verb; verb++)
        vector_push(&verbs, *verb);
    vector_sort(&verbs, by_rank);
    return verbs;
}

const char *option_value(const struct invocation *invocation, const char *name)
{
    const char *value = NULL;
    VECTOR_EACH(option, &invocation->options)
        if (strcmp(option->spec->name, name) == 0)
            value = option->value;
    return value;
}

static const struct verb *find_verb(const char *name)
{
    struct suggestion suggestion = suggestion_for(name);
    for (const struct verb *const *verb = first_verb; verb != past_last_verb; verb++) {
        if (strcmp((*verb)->name, name) == 0)
            return *verb;
        suggestion_consider(&suggestion, (*verb)->name);
    }
    if (suggestion.best)
        say("there is no verb '%s'; did you mean '%s'?", name, suggestion.best);
    else
        say("there is no verb '%s'; to record a program, use: strandprof run %s", name, name);
    return NULL;
}

/* A verb's options in the forms that getopt_long() takes. */
struct grammar {
    VECTOR(const struct option_spec *) specs;
    VECTOR(struct option) long_options;
    VECTOR(char) letters;
};

static void add_to_grammar(struct grammar *grammar, const struct option_spec *spec)
{
    int code = FIRST_OPTION_CODE + (int)grammar->specs.count;
    vector_push(&grammar->long_options,
                (struct option){spec->name, spec->value_name ? required_argument : no_argument,
                                NULL, code});
    vector_push(&grammar->specs, spec);
    if (spec->letter)
        vector_push(&grammar->letters, spec->letter);
    if (spec->letter && spec->value_name)
        vector_push(&grammar->letters, ':');
}

static struct grammar grammar_of(const struct verb *verb)
{
    struct grammar grammar = {0};
    if (verb->operands_end_options)
        vector_push(&grammar.letters, '+');
    vector_push(&grammar.letters, ':');
    add_to_grammar(&grammar, &help_option);
    for (size_t list = 0; list < COUNT_OF(verb->options); list++)
        for (const struct option_spec *spec = verb->options[list]; spec && spec->name; spec++)
            add_to_grammar(&grammar, spec);
    vector_push(&grammar.long_options, (struct option){0});
    vector_push(&grammar.letters, '\0');
    return grammar;
}

static const struct option_spec *spec_of(const struct grammar *grammar, int code)
{
    for (size_t i = 0; i < grammar->specs.count; i++)
        if (code == FIRST_OPTION_CODE + (int)i || code == grammar->specs.items[i]->letter)
            return grammar->specs.items[i];
    return NULL;
}

static void reject_option(const struct verb *verb, const struct grammar *grammar, int code,
                          const char *word)
{
    struct suggestion suggestion = suggestion_for(word + strspn(word, "-"));
    VECTOR_EACH(spec, &grammar->specs)
        suggestion_consider(&suggestion, (*spec)->name);
    if (code == ':')
        usage_error(verb, "%s needs a value", word);
    else if (optopt > 0 && optopt < FIRST_OPTION_CODE)
        usage_error(verb, "there is no option -%c", optopt);
    else if (strncmp(word, "--metric", strlen("--metric")) == 0)
        usage_error(verb, "%s takes no --metric: no counter can stand in for time there",
                    verb->name);
    else if (suggestion.best)
        say("%s has no option %s; did you mean --%s?", verb->name, word, suggestion.best);
    else
        usage_error(verb, "there is no option %s", word);
}

static bool parse(struct invocation *invocation, int count, char **words)
{
    struct grammar grammar = grammar_of(invocation->verb);
    bool ok = true;
    optind = 0;
    for (int code; ok && (code = getopt_long(count, words, grammar.letters.items,
                                             grammar.long_options.items, NULL)) != -1;) {
        const struct option_spec *spec = spec_of(&grammar, code);
        ok = spec;
        if (spec)
            vector_push(&invocation->options, (struct given_option){spec, optarg ? optarg : ""});
        else
            reject_option(invocation->verb, &grammar, code, words[optind - 1]);
    }
    invocation->operands = words + optind;
    invocation->operand_count = (size_t)(count - optind);
    vector_free(&grammar.specs);
    vector_free(&grammar.long_options);
    vector_free(&grammar.letters);
    return ok;
}

static int run_parsed(const struct invocation *invocation)
{
    const struct verb *verb = invocation->verb;
    if (option_value(invocation, help_option.name))
        return help_for_verb(verb);
    if (invocation->operand_count < verb->min_operands)
        return usage_error(verb, "%s needs %s", verb->name, verb->operands);
    if (invocation->operand_count > verb->max_operands)
        return usage_error(verb, "'%s' is one operand too many",
                           invocation->operands[verb->max_operands]);
    return verb->run(invocation);
}

static const struct verb *find_subverb(const struct verb *verb, const char *word)
{
    for (const struct verb *const *subverb = verb->subverbs; subverb && *subverb; subverb++)
        if (strcmp((*subverb)->name + strlen(verb->name) + 1, word) == 0)
            return *subverb;
    return NULL;
}

int verb_run(int count, char **words)
{
    struct invocation invocation = {.verb = find_verb(words[0])};
    const struct verb *subverb =
        invocation.verb && count > 1 ? find_subverb(invocation.verb, words[1]) : NULL;
    if (subverb) {
        invocation.verb = subverb;
        count--;
        words++;
    }
    int status =
        invocation.verb && parse(&invocation, count, words) ? run_parsed(&invocation) : EXIT_USAGE;
    vector_free(&invocation.options);
    return status;
}
