/* Whether the library is at work, which its macros test before they evaluate any argument. */
#ifndef STRANDPROF_SWITCH_H
#define STRANDPROF_SWITCH_H

#define SP_API __attribute__((visibility("default")))

/* For the calls that are made millions of times: spares each a jump. */
#if __has_attribute(noplt)
#define SP_HOT_API SP_API __attribute__((noplt))
#else
#define SP_HOT_API SP_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The library's to write. The first is non-zero once this process records, and stays so, because
 * open tasks are followed even during a stop. The second follows sp_start(), sp_stop() and
 * sp_log(). */
SP_API extern int sp_tasks_on, sp_regions_on;

SP_API void sp_call_unloading(void);

#ifdef __cplusplus
}
#endif

#ifdef STRANDPROF_DISABLE
#define SP_IS_ON(flag) 0
#else
#define SP_IS_ON(flag) __builtin_expect(__atomic_load_n(&(flag), __ATOMIC_RELAXED) != 0, 0)

#if defined(__PIC__) && !defined(__PIE__)
/* Names are remembered by their addresses, which the next library to be loaded may take. */
__attribute__((destructor(101))) static void sp_unloading_(void)
{
    if (SP_IS_ON(sp_tasks_on))
        sp_call_unloading();
}
#endif
#endif

#endif
