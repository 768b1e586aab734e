#include "cli/messages.h"
#include "cli/option_numbers.h"
#include "cli/reading.h"
#include "cli/view/browser.h"
#include "cli/view/opening.h"
#include "serve/http.h"

#include <signal.h>

enum {
    USUAL_PORT = 8080,
    PORTS_TO_TRY = 1000
};

static void announce(const struct invocation *invocation, struct server *server)
{
    char *url = memory_printf("http://127.0.0.1:%u/?token=%s", server->port, server->token);
    if (!option_value(invocation, "no-open"))
        open_browser(server->viewer, url);
    suggest_tunnel(server->port);
    say("the viewer is at this URL until you press Ctrl-C");
    puts(url);
    fflush(stdout);
    free(url);
}

static sem_t asked_to_stop;

static void note_stop(int signal)
{
    (void)signal;
    sem_post(&asked_to_stop);
}

/* A second signal ends the process at once. One that is ignored, as under nohup, stays so. */
static void catch_stop_signals(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    sem_init(&asked_to_stop, 0, 0);
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        struct sigaction action = {.sa_handler = note_stop, .sa_flags = SA_RESETHAND | SA_RESTART};
        struct sigaction before;
        if (sigaction(signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(signals[i], &action, NULL);
    }
    signal(SIGCHLD, SIG_DFL);
}

static bool serve(const struct invocation *invocation, struct viewer *viewer, uint32_t port,
                  struct error *error)
{
    struct server server;
    catch_stop_signals();
    if (!server_start(&server, viewer, port, option_value(invocation, "port") ? 1 : PORTS_TO_TRY,
                      error))
        return false;
    announce(invocation, &server);
    while (sem_wait(&asked_to_stop) != 0)
        continue;
    viewer_stop(viewer);
    server_stop(&server);
    return true;
}

static int run(const struct invocation *invocation)
{
    const char *port_text = option_value(invocation, "port");
    uint32_t port = port_text ? 0 : USUAL_PORT;
    if (port_text && strcmp(port_text, "0") != 0 &&
        !option_count(invocation, "port", UINT16_MAX, &port))
        return EXIT_USAGE;
    if (!take_input_options(invocation))
        return EXIT_USAGE;
    struct opened_viewer opened;
    struct error error;
    bool ok =
        open_viewer(&opened, invocation, &error) && serve(invocation, &opened.viewer, port, &error);
    return close_viewer(&opened, ok ? EXIT_SUCCESS : fail(&error));
}

static const struct option_spec view_options[] = {
    {"port", 0, "N", "8080 or the next free one by default; 0 for any free one"},
    {"no-open", 0, NULL, "only print the URL, and open no browser"},
    {0},
};

static const struct verb view_verb = {
    .name = "view",
    .rank = 25,
    .summary = "Show the timeline and every analysis in a browser",
    .operands = "[TRACE [TRACE]]",
    .description =
        "Serves a page on this machine alone, and prints its URL, which holds a secret token.\n"
        "Over SSH, it also prints the command for a tunnel. Two traces are compared, as by `diff`.",
    .examples = "  strandprof view\n"
                "  strandprof view --no-open --port 9000 before.strand after.strand\n",
    .options = {view_options, input_options},
    .max_operands = 2,
    .run = run,
};
VERB(view_verb);
