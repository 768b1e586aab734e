/* The keys that the agent signals and awaits. All are odd, unlike the addresses that the adapters
 * for native code use in the same process. */
#pragma once

#include <stdint.h>

enum {
    KEY_JVM_START = 3, /* from the launcher's thread to Java's main thread */
    KEY_JVM_END = 7,   /* from every thread to the one that ends the process */
    FIRST_SERIAL = 2,
};

static inline uint64_t key_of_task(uint64_t task)
{
    return task * 4 + 1;
}

static inline uint64_t key_of_serial(uint64_t serial)
{
    return serial * 4 + 3;
}

static inline uint64_t serial_of_key(uint64_t key)
{
    return key / 4 - FIRST_SERIAL + 1;
}

static inline uint64_t key_of_monitor(uint32_t identity_hash)
{
    return key_of_serial(identity_hash + (UINT64_C(1) << 44));
}
