#include "record/module.h"

#include "base/numbers.h"
#include "record/system_file.h"

#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct mapping {
    uintptr_t begin, end;
    uint64_t offset, inode;
    bool readable;
    const char *path;
};

/* A line is "begin-end permissions offset device inode path". */
static struct mapping parse_mapping(const char *line)
{
    struct mapping mapping;
    char *next;
    mapping.begin = strtoull(line, &next, 16);
    mapping.end = strtoull(next + 1, &next, 16);
    mapping.readable = next[1] == 'r';
    mapping.offset = strtoull(next + sizeof "rwxp", &next, 16);
    mapping.inode = strtoull(strchrnul(next + 1, ' '), &next, 10);
    mapping.path = next + strspn(next, " ");
    return mapping;
}

static void read_build_id(struct module *module, const ElfW(Phdr) * segment)
{
    const uint8_t *next = (const uint8_t *)(module->bias + segment->p_vaddr);
    const uint8_t *end = next + segment->p_memsz;
    while (next + sizeof(ElfW(Nhdr)) <= end) {
        const ElfW(Nhdr) *note = (const void *)next;
        const uint8_t *value = next + sizeof *note + round_up(note->n_namesz, 4);
        next = value + round_up(note->n_descsz, 4);
        if (next <= end && note->n_type == NT_GNU_BUILD_ID &&
            note->n_descsz <= sizeof module->build_id / 2 && memcmp(note + 1, "GNU", 4) == 0)
            for (size_t i = 0; i < note->n_descsz; i++)
                snprintf(module->build_id + 2 * i, 3, "%02x", value[i]);
    }
}

static bool read_elf_header(struct module *module, const struct mapping *first)
{
    const ElfW(Ehdr) *header = (const void *)first->begin;
    if (!first->readable || memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 ||
        header->e_phoff + header->e_phnum * sizeof(ElfW(Phdr)) > first->end - first->begin)
        return false;
    const ElfW(Phdr) *segments = (const void *)(first->begin + header->e_phoff);
    for (size_t i = header->e_phnum; i--;)
        if (segments[i].p_type == PT_LOAD)
            module->bias = first->begin - (segments[i].p_vaddr - segments[i].p_offset);
    module->build_id[0] = '\0';
    for (size_t i = 0; i < header->e_phnum; i++)
        if (segments[i].p_type == PT_NOTE)
            read_build_id(module, &segments[i]);
    return true;
}

struct search {
    uintptr_t address;
    struct mapping first; /* the latest file's first mapping, which holds its ELF header */
    bool done, found;
};

static void consider(struct module *module, struct search *search, const char *line)
{
    struct mapping mapping = parse_mapping(line);
    if (mapping.inode && mapping.inode != search->first.inode)
        search->first = mapping;
    search->done = search->address < mapping.end;
    if (!search->done || search->address < mapping.begin || !mapping.inode || search->first.offset)
        return;
    search->found = read_elf_header(module, &search->first);
    if (search->found) {
        module->begin = mapping.begin;
        module->end = mapping.end;
        snprintf(module->path, sizeof module->path, "%s", mapping.path);
    }
}

bool spr_module_find(struct module *module, uintptr_t address)
{
    if (address >= module->begin && address < module->end)
        return true;
    int descriptor = system_file_open("/proc/self/maps", O_RDONLY);
    if (descriptor < 0)
        return false;

    struct search search = {.address = address};
    char *text = module->scratch;
    size_t kept = 0;
    while (!search.done) {
        long length = system_file_read_some(descriptor, text + kept, sizeof module->scratch - kept);
        if (length <= 0)
            break;
        char *line = text;
        char *end = text + kept + length;
        for (char *newline; !search.done && (newline = memchr(line, '\n', (size_t)(end - line)));
             line = newline + 1) {
            *newline = '\0';
            consider(module, &search, line);
        }
        kept = (size_t)(end - line);
        memmove(text, line, kept);
    }
    system_file_close(descriptor);
    return search.found;
}
