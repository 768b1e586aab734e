#include "adapt/call_sites/unwinder.h"

#include "adapt/provider.h"

#include <unwind.h>

#define UNWINDER_FUNCTIONS(X)                                                                      \
    X(_Unwind_Backtrace)                                                                           \
    X(_Unwind_GetIP) X(_Unwind_GetCFA) X(_Unwind_Resume) X(__gcc_personality_v0)

enum {
#define UNWINDER_INDEX(name) INDEX_##name,
    UNWINDER_FUNCTIONS(UNWINDER_INDEX) UNWINDER_FUNCTION_COUNT
};

/* The compiler calls these two for cleanup attributes. They stay inside this library. */
_Unwind_Reason_Code
forward_personality(int version, _Unwind_Action actions, _Unwind_Exception_Class class_of_exception,
                    struct _Unwind_Exception *exception,
                    struct _Unwind_Context *context) __asm__("__gcc_personality_v0");
void forward_resume(struct _Unwind_Exception *exception) __asm__("_Unwind_Resume");

/* All are found at the first call, which comes before any exception can pass through an adapter. */
static void *function_at(size_t index)
{
#define UNWINDER_NAME(name) #name,
    static const char *const names[] = {UNWINDER_FUNCTIONS(UNWINDER_NAME)};
    static struct interface interface = {.names = names, .name_count = UNWINDER_FUNCTION_COUNT};
    static _Atomic(void *) functions[UNWINDER_FUNCTION_COUNT];
    if (!functions[index])
        for (size_t i = 0; i < UNWINDER_FUNCTION_COUNT; i++)
            functions[i] = provider_of(&interface, i, function_at)->functions[i];
    return functions[index];
}

#define FOUND(name, like) ((__typeof__(&(like)))function_at(INDEX_##name))

__attribute__((used)) _Unwind_Reason_Code
forward_personality(int version, _Unwind_Action actions, _Unwind_Exception_Class class_of_exception,
                    struct _Unwind_Exception *exception, struct _Unwind_Context *context)
{
    return FOUND(__gcc_personality_v0, forward_personality)(version, actions, class_of_exception,
                                                            exception, context);
}

__attribute__((used)) void forward_resume(struct _Unwind_Exception *exception)
{
    FOUND(_Unwind_Resume, forward_resume)(exception);
}

struct walk {
    frame_visitor *visit;
    void *argument;
};

static _Unwind_Reason_Code step(struct _Unwind_Context *context, void *argument)
{
    const struct walk *walk = argument;
    const void *address = (const void *)FOUND(_Unwind_GetIP, _Unwind_GetIP)(context);
    const char *stack = (const char *)FOUND(_Unwind_GetCFA, _Unwind_GetCFA)(context);
    return address && walk->visit(address, stack, walk->argument) ? _URC_NO_REASON
                                                                  : _URC_END_OF_STACK;
}

bool unwinder_is_loaded(void)
{
    return function_at(INDEX__Unwind_Backtrace);
}

void unwinder_walk(frame_visitor *visit, void *argument)
{
    if (unwinder_is_loaded())
        FOUND(_Unwind_Backtrace, _Unwind_Backtrace)(step, &(struct walk){visit, argument});
}
