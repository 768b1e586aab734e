#include "launch/cpu_quota.h"

#include "base/memory.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static FILE *open_in(const char *directory, const char *name)
{
    char *path = memory_printf("%s/%s", directory, name);
    FILE *file = fopen(path, "re");
    free(path);
    return file;
}

/* That word of the file as a number: 0 if it is "max", or is not there. */
static double read_number(const char *directory, const char *name, int word)
{
    char text[64] = "";
    FILE *file = open_in(directory, name);
    if (!file)
        return 0;
    const char *start = fgets(text, sizeof text, file) && word ? strchr(text, ' ') : text;
    fclose(file);
    return start ? strtod(start, NULL) : 0;
}

static double own_quota(const char *group, bool is_version_2)
{
    double quota = read_number(group, is_version_2 ? "cpu.max" : "cpu.cfs_quota_us", 0);
    double period =
        read_number(group, is_version_2 ? "cpu.max" : "cpu.cfs_period_us", is_version_2);
    return quota > 0 && period > 0 ? quota / period : 0;
}

static double tighter(double a, double b)
{
    return a && (!b || a < b) ? a : b;
}

static double inherited_quota(const char *mount, const char *below, bool is_version_2)
{
    double quota = 0;
    char *group = memory_printf("%s%s", mount, below);
    for (char *end = strchr(group, 0); end; end = strrchr(group + strlen(mount), '/')) {
        *end = '\0';
        quota = tighter(quota, own_quota(group, is_version_2));
    }
    free(group);
    return quota;
}

static bool lists_cpu(char *names)
{
    for (const char *name; (name = strsep(&names, ","));)
        if (strcmp(name, "cpu") == 0)
            return true;
    return false;
}

/* A container may have only part of the hierarchy mounted, which starts at `top`. */
static double quota_of_group(const char *root, const char *group, bool is_version_2)
{
    double quota = 0;
    FILE *mounts = open_in(root, "proc/self/mountinfo");
    if (!mounts)
        return 0;
    for (char line[2 * PATH_MAX]; fgets(line, sizeof line, mounts);) {
        char top[1024], point[1024], type[16], options[256];
        const char *rest = strstr(line, " - ");
        if (!rest || sscanf(line, "%*s %*s %*s %1023s %1023s", top, point) != 2 ||
            sscanf(rest, " - %15s %*s %255s", type, options) != 2 ||
            strcmp(type, is_version_2 ? "cgroup2" : "cgroup") != 0 ||
            !(is_version_2 || lists_cpu(options)))
            continue;
        size_t top_length = strcmp(top, "/") == 0 ? 0 : strlen(top);
        if (strncmp(group, top, top_length) != 0)
            continue;
        char *mount = memory_printf("%s%s", root, point);
        quota = tighter(quota, inherited_quota(mount, group + top_length, is_version_2));
        free(mount);
    }
    fclose(mounts);
    return quota;
}

double cpu_quota(const char *root)
{
    double quota = 0;
    FILE *groups = open_in(root, "proc/self/cgroup");
    if (!groups)
        return 0;
    for (char line[PATH_MAX]; fgets(line, sizeof line, groups);) {
        char *rest = line;
        strsep(&rest, ":");
        char *controllers = strsep(&rest, ":");
        if (!rest)
            continue;
        bool is_version_2 = !*controllers;
        if (is_version_2 || lists_cpu(controllers))
            quota = tighter(quota, quota_of_group(root, strsep(&rest, "\n"), is_version_2));
    }
    fclose(groups);
    return quota;
}
