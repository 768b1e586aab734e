#include "cli/messages.h"
#include "cli/profile.h"

#include <editline/readline.h>
#include <histedit.h>
#include <locale.h>
#include <unistd.h>

/* libedit's completer takes no context. */
static const struct catalog *completed_catalog;

static bool works_in_shell(const struct verb *verb)
{
    return !verb->operands_end_options && strcmp(verb->name, "shell") != 0;
}

static const struct verb *verb_starting(const char *line)
{
    const struct verb *found = NULL;
    size_t length = strcspn(line, " \t");
    verb_vector verbs = verbs_all();
    VECTOR_EACH(verb, &verbs)
        if (strncmp((*verb)->name, line, length) == 0 && !(*verb)->name[length])
            found = *verb;
    vector_free(&verbs);
    return found;
}

static text_vector verb_names(void)
{
    text_vector names = {0};
    verb_vector verbs = verbs_all();
    VECTOR_EACH(verb, &verbs)
        if (works_in_shell(*verb))
            vector_push(&names, (*verb)->name);
    vector_free(&verbs);
    return names;
}

static text_vector candidates_for(const char *word)
{
    const struct verb *verb = verb_starting(rl_line_buffer);
    bool is_first = rl_point == (int)strlen(word);
    text_vector names = is_first ? verb_names() : (text_vector){0};
    if (*word != '-') {
        text_vector dimensions = catalog_names(completed_catalog);
        VECTOR_EACH(name, &dimensions)
            vector_push(&names, *name);
        vector_free(&dimensions);
        return names;
    }
    verb = verb ? verb : verb_starting("by");
    for (size_t list = 0; list < COUNT_OF(verb->options); list++)
        for (const struct option_spec *spec = verb->options[list]; spec && spec->name; spec++)
            vector_push(&names, spec->name);
    return names;
}

/* Returns one match for each call, and then NULL. */
static char *next_completion(const char *word, int matches_so_far)
{
    static text_vector names;
    if (!matches_so_far)
        names = candidates_for(word);
    while (names.count) {
        const char *name = vector_pop(&names);
        if (strncmp(name, word + strspn(word, "-"), strlen(word) - strspn(word, "-")) == 0)
            return memory_printf("%s%s", *word == '-' ? "--" : "", name);
    }
    vector_free(&names);
    return NULL;
}

static void print_names(const char *title, text_vector names)
{
    struct output out = {.file = stdout};
    output_text(&out, STYLE_PLAIN, "%s:", title);
    VECTOR_EACH(name, &names)
        output_text(&out, STYLE_PLAIN, "%s %s", name == names.items ? "" : ",", *name);
    output_blank_line(&out);
    vector_free(&names);
}

static void print_help(const struct profile *profile)
{
    puts("Enter dimensions with commas between them, or a verb with its options. :q ends.");
    print_names("Dimensions", catalog_names(&profile->catalog));
    print_names("Verbs", verb_names());
}

/* A line that starts with no verb is for `by`, and its dimensions reach up to the first option. */
static int run_line(const struct invocation *invocation, char *line)
{
    const struct verb *verb = verb_starting(line);
    if (verb && !works_in_shell(verb)) {
        say("%s does not work inside the shell", verb->name);
        return EXIT_USAGE;
    }
    VECTOR(char *) words = {0};
    char *rest = line;
    if (!verb) {
        vector_push(&words, "by");
        vector_push(&words, line);
        rest = strstr(line, " -");
        if (rest)
            *rest++ = '\0';
    }
    Tokenizer *tokenizer = tok_init(NULL);
    int count = 0;
    const char **tokens;
    int status = EXIT_USAGE;
    if (tok_str(tokenizer, rest ? rest : "", &count, &tokens) == 0) {
        for (int i = 0; i < count; i++)
            vector_push(&words, (char *)tokens[i]);
        if (invocation->operands[0])
            vector_push(&words, invocation->operands[0]);
        vector_push(&words, NULL);
        status = verb_run((int)words.count - 1, words.items);
    } else {
        say("a quotation is left open");
    }
    tok_end(tokenizer);
    vector_free(&words);
    return status;
}

static char *trimmed(char *line)
{
    for (size_t length = strlen(line); length && strchr(" \t\r\n", line[length - 1]);)
        line[--length] = '\0';
    return line + strspn(line, " \t");
}

static char *next_line(bool is_interactive)
{
    fflush(stdout);
    if (is_interactive)
        return readline("> ");
    char *line = NULL;
    if (getline(&line, &(size_t){0}, stdin) >= 0)
        return line;
    free(line);
    return NULL;
}

/* A script fails if any of its lines did. */
static int converse(const struct invocation *invocation, const struct profile *profile)
{
    bool is_interactive = isatty(STDIN_FILENO);
    if (is_interactive) {
        setlocale(LC_CTYPE, "");
        completed_catalog = &profile->catalog;
        rl_completion_entry_function = next_completion;
        rl_basic_word_break_characters = " \t,=('\"";
        print_help(profile);
    }
    bool failed = false;
    bool ends = false;
    for (char *read; !ends && (read = next_line(is_interactive)); free(read)) {
        char *line = trimmed(read);
        ends = strcmp(line, ":q") == 0;
        if (is_interactive && *line)
            add_history(line);
        if (strcmp(line, "help") == 0 || strcmp(line, "?") == 0)
            print_help(profile);
        else if (*line && !ends)
            failed |= run_line(invocation, line) != EXIT_SUCCESS;
    }
    if (is_interactive && !ends)
        putchar('\n');
    return failed && !is_interactive ? EXIT_FAILURE : EXIT_SUCCESS;
}

static int open_and_converse(const struct invocation *invocation, const char *path)
{
    struct error error;
    struct profile *profile =
        profile_open(path, (struct profile_needs){.critical_path = true}, &error);
    if (!profile)
        return fail(&error);
    struct selection selection;
    bool ok = profile_select(profile, invocation, &selection, &error);
    selection_free(&selection);
    profile_hold(profile, invocation);
    int status = ok ? converse(invocation, profile) : fail(&error);
    profile_hold(NULL, NULL);
    profile_close(profile);
    return status;
}

static int run(const struct invocation *invocation)
{
    if (!take_input_options(invocation))
        return EXIT_USAGE;
    struct error error;
    char *path = find_trace(invocation->operands[0], &error);
    int status = path ? open_and_converse(invocation, path) : fail(&error);
    free(path);
    return status;
}

static const struct verb shell_verb = {
    .name = "shell",
    .rank = 130,
    .summary = "Load a trace once, and ask questions at a prompt",
    .operands = "[TRACE]",
    .description =
        "Takes dimensions with commas between them, as `by` does, or any verb without its TRACE.\n"
        "Tab completes, the arrows recall, and :q or the end of input ends it. The options here\n"
        "hold for every `by`, `flame` and `events` in the session.",
    .examples = "  strandprof shell\n"
                "  printf 'rule,cached\\nflame --by rule\\n' | strandprof shell eval.strand\n",
    .options = {selection_options, input_options},
    .max_operands = 1,
    .run = run,
};
VERB(shell_verb);
