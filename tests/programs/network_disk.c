/* A preloaded library that makes every directory named "remote*" look as if it were on NFS. */
#include <linux/magic.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/vfs.h>
#include <unistd.h>

int statfs(const char *file, struct statfs *buf)
{
    int result = (int)syscall(SYS_statfs, file, buf);
    if (strstr(file, "remote"))
        buf->f_type = NFS_SUPER_MAGIC;
    return result;
}
