/* vfork returns twice on one stack, so what stands in for it can keep nothing there, not even its
 * return address. The child borrows the parent's memory, and must write nothing into its stream. */
#include "adapt/libc/next.h"
#include "adapt/process/lineage.h"

/* Each is returned in two registers. */
struct vfork_entry {
    void *function;
    uintptr_t is_watched;
};
struct vfork_exit {
    intptr_t result;
    const void *return_address;
};

struct vfork_entry vfork_enter(const void *return_address);
struct vfork_exit vfork_leave(pid_t result);

static SPR_THREAD_LOCAL struct spr_thread *parent;
static SPR_THREAD_LOCAL const void *parent_return_address;

/* The pause also keeps a signal handler's vfork from being watched. */
__attribute__((used)) struct vfork_entry vfork_enter(const void *return_address)
{
    struct spr_thread *thread = recorded_thread();
    bool is_watched = thread && !thread->in_runtime;
    if (is_watched) {
        spr_pause(thread, spr_site(thread, return_address, &spawn_site), PAUSE_RUNTIME);
        parent = thread;
        parent_return_address = return_address;
    }
    return (struct vfork_entry){LIBC(vfork), is_watched};
}

__attribute__((used)) struct vfork_exit vfork_leave(pid_t result)
{
    struct vfork_exit leaving = {result, parent_return_address};
    spr_current = result == 0 ? NULL : parent;
    if (result != 0) {
        lineage_spawned(result);
        spr_continue(parent, EVENT_CONTINUE);
    }
    return leaving;
}

#if defined(__x86_64__)
__asm__(".pushsection .text\n"
        ".globl vfork\n"
        ".type vfork, @function\n"
        "vfork:\n"
        "    endbr64\n"
        "    mov (%rsp), %rdi\n"
        "    sub $8, %rsp\n"
        "    call vfork_enter\n"
        "    add $8, %rsp\n"
        "    test %rdx, %rdx\n"
        "    jnz 1f\n"
        "    jmp *%rax\n"
        "1:  add $8, %rsp\n"
        "    call *%rax\n"
        "    mov %eax, %edi\n"
        "    call vfork_leave\n"
        "    push %rdx\n"
        "    ret\n"
        ".size vfork, . - vfork\n"
        ".popsection");
#elif defined(__aarch64__)
__asm__(".pushsection .text\n"
        ".globl vfork\n"
        ".type vfork, %function\n"
        ".p2align 2\n"
        "vfork:\n"
        "    hint 34\n" /* bti c */
        "    str x30, [sp, -16]!\n"
        "    mov x0, x30\n"
        "    bl vfork_enter\n"
        "    ldr x30, [sp], 16\n"
        "    mov x16, x0\n"
        "    cbnz x1, 1f\n"
        "    br x16\n"
        "1:  blr x16\n"
        "    bl vfork_leave\n"
        "    ret x1\n"
        ".size vfork, . - vfork\n"
        ".popsection");
#endif
