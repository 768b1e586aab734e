#include "adapt/call_sites/symbol_table.h"

#include "record/process.h"

#include <fcntl.h>
#include <link.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    /* The program headers and the build id lie within this much of a file's start. */
    IDENTIFYING_BYTES = 1024
};

struct search {
    uintptr_t address;
    struct code_owner *owner;
    uintptr_t bias;
};

struct image {
    const char *bytes;
    size_t size;
};

static int visit_module(struct dl_phdr_info *info, size_t size, void *argument)
{
    (void)size;
    struct search *search = argument;
    const void *start = NULL;
    for (const ElfW(Phdr) *segment = info->dlpi_phdr; segment < info->dlpi_phdr + info->dlpi_phnum;
         segment++) {
        uintptr_t begin = info->dlpi_addr + segment->p_vaddr;
        if (segment->p_type != PT_LOAD)
            continue;
        if (!segment->p_offset && segment->p_flags & PF_R)
            start = (const void *)begin;
        if (search->address - begin < segment->p_memsz) {
            search->owner->module = start;
            search->owner->path = info->dlpi_name;
            search->bias = info->dlpi_addr;
            return 1;
        }
    }
    return 0;
}

static const void *part_of(struct image image, size_t offset, size_t bytes)
{
    return offset <= image.size && bytes <= image.size - offset ? image.bytes + offset : NULL;
}

static bool search_table(struct image image, const ElfW(Shdr) * table, const ElfW(Shdr) * texts,
                         const struct search *search)
{
    const ElfW(Sym) *symbols = part_of(image, table->sh_offset, table->sh_size);
    const char *names = part_of(image, texts->sh_offset, texts->sh_size);
    for (size_t i = 0; symbols && names && i < table->sh_size / sizeof *symbols; i++) {
        const ElfW(Sym) *symbol = &symbols[i];
        if (search->address - search->bias - symbol->st_value < symbol->st_size &&
            ELF64_ST_TYPE(symbol->st_info) == STT_FUNC && symbol->st_name < texts->sh_size) {
            snprintf(search->owner->symbol, sizeof search->owner->symbol, "%.*s",
                     (int)(texts->sh_size - symbol->st_name), names + symbol->st_name);
            return true;
        }
    }
    return false;
}

static void search_image(struct image image, const struct search *search)
{
    /* The file may have been rebuilt since it was loaded. */
    const ElfW(Ehdr) *file = part_of(image, 0, IDENTIFYING_BYTES);
    if (!file || memcmp(file, search->owner->module, IDENTIFYING_BYTES) != 0)
        return;
    const ElfW(Shdr) *sections = part_of(image, file->e_shoff, file->e_shnum * sizeof *sections);
    for (size_t i = 0; sections && i < file->e_shnum; i++) {
        const ElfW(Shdr) *section = &sections[i];
        if ((section->sh_type == SHT_SYMTAB || section->sh_type == SHT_DYNSYM) &&
            section->sh_link < file->e_shnum &&
            search_table(image, section, &sections[section->sh_link], search))
            return;
    }
}

/* dladdr() knows exported symbols only, and waits for a lock that constructors run under. */
void symbol_table_look_up(const void *address, struct code_owner *owner)
{
    owner->module = NULL;
    owner->path = "";
    owner->symbol[0] = '\0';
    struct search search = {(uintptr_t)address, owner, 0};
    dl_iterate_phdr(visit_module, &search);
    int file = owner->module && !spr_has_withdrawn()
                   ? open(*owner->path ? owner->path : "/proc/self/exe", O_RDONLY | O_CLOEXEC)
                   : -1;
    if (file < 0)
        return;
    struct stat status = {0};
    fstat(file, &status);
    void *bytes = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    if (bytes == MAP_FAILED)
        return;
    search_image((struct image){bytes, (size_t)status.st_size}, &search);
    munmap(bytes, (size_t)status.st_size);
}
