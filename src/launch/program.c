#include "launch/program.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <gelf.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_executable(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    errno = S_ISDIR(status.st_mode) ? EISDIR : 0;
    return !errno && access(path, X_OK) == 0;
}

char *program_find(const char *name, struct error *error)
{
    if (strchr(name, '/')) {
        if (is_executable(name))
            return memory_copy_text(name);
        error_from_errno(error, "cannot run %s", name);
        return NULL;
    }
    const char *search = getenv("PATH");
    for (const char *next = search ? search : "/usr/bin:/bin";; next++) {
        int length = (int)strcspn(next, ":");
        char *path = memory_printf("%.*s%s/%s", length, next, length ? "" : ".", name);
        if (is_executable(path))
            return path;
        free(path);
        next += length;
        if (!*next)
            break;
    }
    if (is_executable(name))
        error_set(error, "cannot run %s: it is not in PATH; did you mean ./%s?", name, name);
    else
        error_set(error, "cannot run %s: no such program in PATH", name);
    return NULL;
}

static bool has_interpreter(Elf *elf)
{
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(elf, i, &segment); i++)
        if (segment.p_type == PT_INTERP)
            return true;
    return false;
}

static bool holds_openmp_runtime(Elf *elf)
{
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        GElf_Shdr header;
        if (!gelf_getshdr(section, &header) || header.sh_type != SHT_SYMTAB)
            continue;
        Elf_Data *symbols = elf_getdata(section, NULL);
        GElf_Sym symbol;
        for (int i = 0; gelf_getsym(symbols, i, &symbol); i++) {
            const char *name = elf_strptr(elf, header.sh_link, symbol.st_name);
            if (name && symbol.st_shndx != SHN_UNDEF && strcmp(name, "GOMP_parallel") == 0)
                return true;
        }
    }
    return false;
}

static const char *elf_obstacle(Elf *elf)
{
    if (elf_kind(elf) != ELF_K_ELF)
        return NULL;
    if (!has_interpreter(elf))
        return "is statically linked, so the recorder cannot be loaded into it. Link it without "
               "-static.";
    if (gelf_getclass(elf) != ELFCLASS64)
        return "is a 32-bit program, and the recorder is for 64-bit ones.";
    if (holds_openmp_runtime(elf))
        return "has its OpenMP runtime linked in, where the recorder cannot see it. Link it with "
               "the shared library.";
    return NULL;
}

char *program_obstacle(const char *path)
{
    const char *obstacle = NULL;
    struct stat status;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        elf_version(EV_CURRENT);
        Elf *elf = elf_begin(descriptor, ELF_C_READ_MMAP, NULL);
        obstacle = elf_obstacle(elf);
        elf_end(elf);
        close(descriptor);
    }
    if (stat(path, &status) == 0 && ((status.st_mode & S_ISUID && status.st_uid != getuid()) ||
                                     (status.st_mode & S_ISGID && status.st_gid != getgid())))
        obstacle = "runs as another user or group, so the system keeps the recorder out of it. "
                   "Profile a copy.";
    return obstacle ? memory_printf("%s %s", path, obstacle) : NULL;
}
