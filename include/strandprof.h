/* Profiles a program in its own terms. docs/library.md is the manual.
 *
 *     sp_region r = sp_begin("eval", sp_str("attribute", name), sp_int("line", line));
 *     ...
 *     sp_end(r, sp_bool("cached", hit));
 *
 * Every call is thread-safe, keeps errno, and copies the strings that it is given. While the
 * library is off, the macros evaluate neither names nor dimensions. -DSTRANDPROF_DISABLE compiles
 * every call away, and the program then needs no library. */
#ifndef STRANDPROF_H
#define STRANDPROF_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <strandprof/switch.h>
#include <strandprof/tasks.h>

/* The first argument is a name or a region, and any others are dimensions. */

/* Returns an sp_region. The region belongs to the running task, and follows it between threads. */
#define sp_begin(...) SP_BEGIN_(__VA_ARGS__, sp_none())
/* Also ends the regions that were left open inside it. Its dimensions override sp_begin()'s. */
#define sp_end(...) SP_END_(__VA_ARGS__, sp_none())
/* A declaration: a region that ends with the enclosing block. */
#define SP_SCOPE(...) SP_SCOPE_(SP_JOIN_(sp_scope_, __COUNTER__), sp_begin(__VA_ARGS__))
/* An instant. */
#define sp_mark(...) SP_MARK_(sp_mark_at, __VA_ARGS__, sp_none())
/* Begins a frame or time step, which lasts until the process's next sp_frame() of that name. */
#define sp_frame(...) SP_MARK_(sp_frame_at, __VA_ARGS__, sp_none())

/* The value that a counter has from now on. */
#define sp_counter(name, value) (SP_IS_ON(sp_regions_on) ? sp_counter_set(name, value) : (void)0)

#define sp_str(name, value) sp_text_named(name, SP_IS_LITERAL_(name), value)
#define sp_int(name, value) sp_integer_named(name, SP_IS_LITERAL_(name), value)
#define sp_real(name, value) sp_real_named(name, SP_IS_LITERAL_(name), value)
#define sp_bool(name, value) sp_boolean_named(name, SP_IS_LITERAL_(name), value)
/* Is not recorded, and only handed to the callbacks of sp_derive(). */
#define sp_object(name, pointer) sp_object_named(name, SP_IS_LITERAL_(name), pointer)

#ifdef __cplusplus
extern "C" {
#endif

/* Opaque. All zero stands for no region, and ending that does nothing. */
typedef struct sp_region {
    uint64_t id, outer;
} sp_region;

typedef enum sp_kind {
    SP_NONE,
    SP_TEXT,
    SP_INTEGER,
    SP_REAL,
    SP_BOOLEAN,
    SP_OBJECT
} sp_kind;

typedef struct sp_dimension {
    const char *name;
    union {
        const char *text;
        int64_t integer; /* also a boolean's 0 or 1 */
        double real;
        const void *object;
    } value;
    sp_kind kind;
    bool name_is_literal;
} sp_dimension;

typedef struct sp_values {
    const sp_dimension *items;
    size_t count;
} sp_values;

/* The stretch of a run between sp_start() and sp_stop(). 0 if recording could not start. */
typedef uint32_t sp_part;

/* Runs as a region ends, and at a mark, with the values from both ends; `values` lasts only that
 * long. Returns one more dimension for it, or sp_none(). */
typedef sp_dimension sp_deriver(const char *name, sp_values values, void *context);

#ifdef STRANDPROF_DISABLE
#define SP_FUNCTION_(declaration, ...)                                                             \
    static inline declaration                                                                      \
    {                                                                                              \
        __VA_ARGS__;                                                                               \
    }
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
#else
#define SP_FUNCTION_(declaration, ...) SP_HOT_API declaration;
#endif

/* Switches regions on, and begins a part. With STRANDPROF unset, the recording is a temporary one
 * that is removed at exit. Parts may nest. */
SP_FUNCTION_(sp_part sp_start(void), return 0)
/* Ends the innermost part and returns it. Regions go off unless a part around it is still open. */
SP_FUNCTION_(sp_part sp_stop(void), return 0)

/* Prints `strandprof by DIMENSIONS` for the part on standard error, and says whether that worked.
 * Part 0 is the whole run so far. With NULL or "" for the dimensions, it opens the shell if
 * standard input is a terminal, and else reports by name. */
SP_FUNCTION_(bool sp_report(sp_part part, const char *dimensions), return false)
/* Makes the call as a part of its own, and reports on it. The call is made whatever else fails. */
SP_FUNCTION_(bool sp_profile(void (*call)(void *), void *argument, const char *dimensions),
             call(argument);
             return false)

/* Prints regions and marks on standard error as they happen, whether or not they are recorded.
 * The filter is as for STRANDPROF_LOG: "" for all, or such as "eval,rule=env*". NULL ends it. */
SP_FUNCTION_(void sp_log(const char *filter), return )

/* Adds a callback for the regions that begin from now on. False if there are 16 already. */
SP_FUNCTION_(bool sp_derive(sp_deriver *deriver, void *context), return false)

/* What the macros call. */
SP_FUNCTION_(sp_region sp_begin_at(const char *name, bool name_is_literal, const char *file,
                                   const char *function, uint32_t line, sp_values values),
             sp_region none = {0, 0};
             return none)
SP_FUNCTION_(void sp_mark_at(const char *name, bool name_is_literal, const char *file,
                             const char *function, uint32_t line, sp_values values),
             return )
SP_FUNCTION_(void sp_frame_at(const char *name, bool name_is_literal, const char *file,
                              const char *function, uint32_t line, sp_values values),
             return )
SP_FUNCTION_(void sp_end_with(sp_region region, sp_values values), return )
SP_FUNCTION_(void sp_counter_set(const char *name, double value), return )

#ifdef STRANDPROF_DISABLE
#pragma GCC diagnostic pop
#endif

#ifdef __cplusplus
}
#define SP_NULL_ nullptr
#else
#define SP_NULL_ NULL
#endif

static inline sp_dimension sp_none(void)
{
    sp_dimension none = {SP_NULL_, {SP_NULL_}, SP_NONE, false};
    return none;
}

/* The value of that name, or sp_none(). */
static inline sp_dimension sp_find(sp_values values, const char *name)
{
    for (size_t i = values.count; i--;)
        if (values.items[i].name && __builtin_strcmp(values.items[i].name, name) == 0)
            return values.items[i];
    return sp_none();
}

/* The rest is for the macros above. */

#define SP_MAKER_(function, type, member, its_kind)                                                \
    static inline sp_dimension function(const char *name, bool name_is_literal, type value)        \
    {                                                                                              \
        sp_dimension made = {name, {SP_NULL_}, its_kind, name_is_literal};                         \
        made.value.member = value;                                                                 \
        return made;                                                                               \
    }
SP_MAKER_(sp_text_named, const char *, text, SP_TEXT)
SP_MAKER_(sp_integer_named, int64_t, integer, SP_INTEGER)
SP_MAKER_(sp_real_named, double, real, SP_REAL)
SP_MAKER_(sp_boolean_named, bool, integer, SP_BOOLEAN)
SP_MAKER_(sp_object_named, const void *, object, SP_OBJECT)

static inline sp_region sp_no_region(void)
{
    sp_region none = {0, 0};
    return none;
}

/* A literal's address stands for its text, which spares hashing it. */
#define SP_IS_LITERAL_(text) (__builtin_constant_p(text) != 0)
#define SP_PASTE_(a, b) a##b
#define SP_JOIN_(a, b) SP_PASTE_(a, b)
#define SP_PLACE_(name) name, SP_IS_LITERAL_(name), __FILE__, __func__, __LINE__

/* The list, without the closing sp_none(). The array lives in the caller's own full
 * expression, as do any temporaries that its strings point into. */
#ifdef __cplusplus
extern "C++" {
template <size_t N> inline sp_values sp_values_of(const sp_dimension (&items)[N])
{
    return sp_values{N > 1 ? items : nullptr, N - 1};
}
}
#define SP_VALUES_(...) sp_values_of({__VA_ARGS__})
#else
#define SP_ARRAY_(...) ((const sp_dimension[]){__VA_ARGS__})
#define SP_COUNT_(...) (sizeof SP_ARRAY_(__VA_ARGS__) / sizeof(sp_dimension) - 1)
#define SP_VALUES_(...)                                                                            \
    ((sp_values){SP_COUNT_(__VA_ARGS__) ? SP_ARRAY_(__VA_ARGS__) : NULL, SP_COUNT_(__VA_ARGS__)})
#endif

#ifdef STRANDPROF_DISABLE
#define SP_IS_OPEN_(region) false
#else
#define SP_IS_OPEN_(region) __builtin_expect((region).id != 0, 0)
#endif

#define SP_BEGIN_(name, ...)                                                                       \
    (SP_IS_ON(sp_regions_on) ? sp_begin_at(SP_PLACE_(name), SP_VALUES_(__VA_ARGS__))               \
                             : sp_no_region())
#define SP_MARK_(call, name, ...)                                                                  \
    (SP_IS_ON(sp_regions_on) ? call(SP_PLACE_(name), SP_VALUES_(__VA_ARGS__)) : (void)0)
#define SP_END_(region, ...)                                                                       \
    do {                                                                                           \
        sp_region sp_ending_ = (region);                                                           \
        if (SP_IS_OPEN_(sp_ending_))                                                               \
            sp_end_with(sp_ending_, SP_VALUES_(__VA_ARGS__));                                      \
    } while (0)

#ifdef __cplusplus
struct sp_scope {
    explicit sp_scope(sp_region begun) : region(begun)
    {
    }
    sp_scope(const sp_scope &) = delete;
    sp_scope &operator=(const sp_scope &) = delete;
    ~sp_scope()
    {
        if (SP_IS_OPEN_(region))
            sp_end_with(region, sp_values{nullptr, 0});
    }
    sp_region region;
};
#define SP_SCOPE_(variable, begun) const sp_scope variable(begun)
#else
static inline void sp_end_scope(const sp_region *region)
{
    sp_end(*region);
}

#define SP_SCOPE_(variable, begun)                                                                 \
    __attribute__((cleanup(sp_end_scope), unused)) const sp_region variable = begun
#endif

#endif
