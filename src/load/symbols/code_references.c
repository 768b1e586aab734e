#include "load/symbols/code_references.h"

#include "base/numbers.h"

#include <gelf.h>
#include <stdbool.h>
#include <string.h>

enum {
    ARM_PAIR_BYTES = 64, /* how far apart the two instructions may be */
    LEA_BYTES = 7,
    LEA_OPERAND = 3
};

/* Each returns an address inside the instruction at `code`, if that refers to the target, or 0. */
typedef uint64_t reference_test(const uint8_t *code, uint64_t address, uint64_t target);

static uint64_t x86_reference(const uint8_t *code, uint64_t address, uint64_t target)
{
    int32_t operand;
    memcpy(&operand, code + LEA_OPERAND, sizeof operand);
    bool is_relative_lea = (code[0] & 0xfb) == 0x48 && code[1] == 0x8d && (code[2] & 0xc7) == 0x05;
    bool is_immediate_move = (code[2] & 0xf8) == 0xb8;
    bool refers = (is_relative_lea && address + LEA_BYTES + (uint64_t)(int64_t)operand == target) ||
                  (is_immediate_move && (uint32_t)operand == target);
    return refers ? address + LEA_OPERAND : 0;
}

/* An adrp takes the target's page, and soon after it an add takes the rest. */
static uint64_t arm_reference(const uint8_t *code, uint64_t address, uint64_t target)
{
    uint32_t words[ARM_PAIR_BYTES / sizeof(uint32_t)];
    memcpy(words, code, sizeof words);
    uint32_t pages = (uint32_t)((target >> 12) - (address >> 12));
    uint32_t adrp = 0x90000000 | (pages & 3) << 29 | (pages >> 2 & 0x7ffff) << 5;
    uint32_t add = 0x91000000 | (uint32_t)(target & 0xfff) << 10 | (words[0] & 31) << 5;
    if (address % sizeof(uint32_t) || (words[0] & ~31U) != adrp)
        return 0;
    for (size_t i = 1; i < COUNT_OF(words); i++)
        if ((words[i] & ~31U) == add)
            return address;
    return 0;
}

static uint64_t search_outwards(const Elf_Data *text, uint64_t base, uint64_t target, bool is_arm)
{
    reference_test *test = is_arm ? arm_reference : x86_reference;
    size_t pattern_bytes = is_arm ? ARM_PAIR_BYTES : LEA_BYTES;
    if (text->d_size < pattern_bytes)
        return 0;
    const uint8_t *code = text->d_buf;
    size_t last = text->d_size - pattern_bytes;
    size_t centre = target - base < last ? target - base : last;
    uint64_t found = 0;
    for (size_t distance = 0; !found && (distance <= centre || centre + distance <= last);
         distance++) {
        size_t before = centre - distance;
        size_t after = centre + distance;
        if (distance <= centre)
            found = test(code + before, base + before, target);
        if (!found && after <= last)
            found = test(code + after, base + after, target);
    }
    return found;
}

uint64_t code_reference_to(Elf *elf, uint64_t target)
{
    GElf_Ehdr file;
    if (!gelf_getehdr(elf, &file) || (file.e_machine != EM_X86_64 && file.e_machine != EM_AARCH64))
        return 0;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        GElf_Shdr header;
        if (!gelf_getshdr(section, &header) || !(header.sh_flags & SHF_EXECINSTR) ||
            target - header.sh_addr >= header.sh_size)
            continue;
        const Elf_Data *text = elf_getdata(section, NULL);
        if (text && text->d_buf)
            return search_outwards(text, header.sh_addr, target, file.e_machine == EM_AARCH64);
    }
    return 0;
}
