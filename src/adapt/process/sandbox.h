/* A seccomp filter may kill the process for a system call that its author never expected, as the
 * recorder's are. So the recorder withdraws before one is installed. */
#pragma once

/* Each takes the arguments of its system call. */
void sandbox_before_seccomp(long operation, long flags, long filter);
void sandbox_before_prctl(long option, long mode, long filter);
