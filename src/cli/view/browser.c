#include "cli/view/browser.h"

#include "cli/messages.h"
#include "serve/subprocess.h"

#include <errno.h>
#include <fcntl.h>
#include <pwd.h>
#include <sys/utsname.h>
#include <unistd.h>

static const char *setting(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

/* It names this very host, since a cluster's address may lead to any of its login nodes. */
void suggest_tunnel(unsigned port)
{
    struct utsname system;
    if (!setting("SSH_CONNECTION") || uname(&system) != 0)
        return;
    const struct passwd *user = getpwuid(getuid());
    say("on your own machine, run this, and then open the URL there: ssh -N -L %u:127.0.0.1:%u "
        "%s%s%s",
        port, port, user ? user->pw_name : "", user ? "@" : "", system.nodename);
}

/* Other users can read a command line, so the token goes to the browser in a file. */
static bool write_signpost(struct viewer *viewer, const char *url, const char **path,
                           struct error *error)
{
    FILE *file = viewer_new_file(viewer, "open.html", path, error);
    if (!file)
        return false;
    fprintf(file,
            "<!doctype html><meta http-equiv=\"refresh\" content=\"0;url=%s\">"
            "<a href=\"%s\">Open strandprof</a>\n",
            url, url);
    return fclose(file) == 0 || error_from_errno(error, "%s", *path);
}

void open_browser(struct viewer *viewer, const char *url)
{
    const char *program = setting("BROWSER");
    bool has_desktop =
        (setting("DISPLAY") || setting("WAYLAND_DISPLAY")) && !setting("SSH_CONNECTION");
    if (!program && !has_desktop)
        return;
    program = program ? program : "xdg-open";
    const char *path;
    struct error error;
    if (!write_signpost(viewer, url, &path, &error)) {
        say("cannot open a browser: %s", error.message);
        return;
    }
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    pid_t child;
    int failure = start_program(&child, program, (const char *[]){program, path, NULL}, nowhere,
                                nowhere, true);
    close(nowhere);
    if (failure)
        say("cannot open a browser: %s: %s", program, strerror(failure));
}
