#include "load/symbols/code_references.h"

#include <gelf.h>
#include <stdbool.h>
#include <string.h>

enum {
    LEA_BYTES = 7,
    LEA_OPERAND = 3
};

static bool refers_to(const uint8_t *code, uint64_t address, uint64_t target)
{
    int32_t operand;
    memcpy(&operand, code + LEA_OPERAND, sizeof operand);
    bool is_relative_lea = (code[0] & 0xfb) == 0x48 && code[1] == 0x8d && (code[2] & 0xc7) == 0x05;
    bool is_immediate_move = (code[2] & 0xf8) == 0xb8;
    return (is_relative_lea && address + LEA_BYTES + (uint64_t)(int64_t)operand == target) ||
           (is_immediate_move && (uint32_t)operand == target);
}

static uint64_t search_outwards(const Elf_Data *text, uint64_t base, uint64_t target)
{
    const uint8_t *code = text->d_buf;
    size_t last = text->d_size - LEA_BYTES;
    size_t centre = target - base < last ? target - base : last;
    for (size_t distance = 0; distance <= centre || centre + distance <= last; distance++) {
        size_t before = centre - distance;
        size_t after = centre + distance;
        if (distance <= centre && refers_to(code + before, base + before, target))
            return base + before + LEA_OPERAND;
        if (after <= last && refers_to(code + after, base + after, target))
            return base + after + LEA_OPERAND;
    }
    return 0;
}

uint64_t code_reference_to(Elf *elf, uint64_t target)
{
    GElf_Ehdr file;
    if (!gelf_getehdr(elf, &file) || file.e_machine != EM_X86_64)
        return 0;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        GElf_Shdr header;
        if (!gelf_getshdr(section, &header) || !(header.sh_flags & SHF_EXECINSTR) ||
            target - header.sh_addr >= header.sh_size)
            continue;
        const Elf_Data *text = elf_getdata(section, NULL);
        if (text && text->d_buf && text->d_size >= LEA_BYTES)
            return search_outwards(text, header.sh_addr, target);
    }
    return 0;
}
