#include "adapt/openmp/libomp/runtime.h"

static const char *const names[] = {
#define KMP_NAME(name) "__kmpc_" #name,
    KMP_FUNCTIONS(KMP_NAME)
#undef KMP_NAME
        "omp_get_schedule",
    "omp_get_max_threads",
};

struct interface kmp_interface = {.names = names, .name_count = KMP_FUNCTION_COUNT};
bool ompt_is_active;
SPR_THREAD_LOCAL struct announced_task kmp_announced;
SPR_THREAD_LOCAL struct open_taskloop kmp_taskloop_open;

#if defined(__x86_64__)
__attribute__((used)) void *kmp_before_fork(const void *outlined);

void *kmp_before_fork(const void *outlined)
{
    libomp_expect_region(outlined);
    return provider_of(&kmp_interface, INDEX_fork_call, outlined)->functions[INDEX_fork_call];
}

/* It takes any number of arguments, which C cannot pass on. The third is the region's code. */
__asm__(".pushsection .text\n"
        ".globl __kmpc_fork_call\n"
        ".type __kmpc_fork_call, @function\n"
        "__kmpc_fork_call:\n"
        "  .cfi_startproc\n"
        "  endbr64\n"
        "  .irp register, rax, rdi, rsi, rdx, rcx, r8, r9\n"
        "  push %\\register\n"
        "  .cfi_adjust_cfa_offset 8\n"
        "  .endr\n"
        "  mov %rdx, %rdi\n"
        "  call kmp_before_fork\n"
        "  mov %rax, %r11\n"
        "  .irp register, r9, r8, rcx, rdx, rsi, rdi, rax\n"
        "  pop %\\register\n"
        "  .cfi_adjust_cfa_offset -8\n"
        "  .endr\n"
        "  jmp *%r11\n"
        "  .cfi_endproc\n"
        ".size __kmpc_fork_call, . - __kmpc_fork_call\n"
        ".popsection\n");
#endif
