/* The limit that cgroups, of either version, put on this process's CPU time. */
#pragma once

/* In processors: the tightest on the way up to the root, or 0 if there is none. `root` is put
 * before every path. */
double cpu_quota(const char *root);
