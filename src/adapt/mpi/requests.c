#include "adapt/mpi/requests.h"

#include "adapt/mpi/counts.h"
#include "adapt/mpi/table.h"
#include "record/process.h"

#include <stdlib.h>

enum {
    REQUESTS_ON_STACK = 32
};

struct request {
    uint64_t key; /* its handle, or the complement once another request has taken that */
    uint64_t serial;
    bool is_active, may_be_cancelled;
    struct operation operation;
};

static struct table requests = {.entry_bytes = sizeof(struct request)};
static uint64_t last_serial;

/* Libraries give one handle to all sends that are complete at once. And another thread may get a
 * handle again before the call that freed it has come back to us. Returns where the
 * handle's entry is now. */
static struct request *make_way(struct spr_thread *thread, struct request *request)
{
    const struct operation *operation = &request->operation;
    if (!(operation->flags & (RECEIVES | SYNCHRONOUS)) && !operation->departure.round) {
        if (request->is_active)
            operation_complete(thread, operation, NULL);
        return request;
    }
    struct request earlier = *request;
    earlier.key = ~earlier.key;
    struct request *aside = table_add(&requests, earlier.key);
    if (aside)
        *aside = earlier;
    return table_find(&requests, ~earlier.key);
}

struct operation *request_add(struct mpi_call *call)
{
    static struct operation unkept;
    uint64_t key = (uint64_t)handle_at(*call_from_end(call, 0), 0);
    struct request *request = table_find(&requests, key);
    if (request)
        request = make_way(call->thread, request);
    else if (!(request = table_insert(&requests, key)))
        return &unkept;
    request->serial = ++last_serial;
    request->is_active = !call_has(call, PERSISTENT);
    request->may_be_cancelled = false;
    return &request->operation;
}

/* The request that had the handle when `serial` was the last, or NULL. */
SPR_INLINE struct request *request_then(word handle, uint64_t serial)
{
    struct request *request = table_find(&requests, (uint64_t)handle);
    return request && request->serial <= serial ? request
                                                : table_find(&requests, ~(uint64_t)handle);
}

int handle_start(struct mpi_call *call)
{
    int result = call_through(call);
    int count = call->function->last ? (int)call->arguments[0] : 1;
    for (int i = 0; !result && i < count; i++) {
        struct request *request =
            table_find(&requests, (uint64_t)handle_at(*call_from_end(call, 0), (size_t)i));
        if (request) {
            request->is_active = true;
            request->may_be_cancelled = false;
            operation_start(call->thread, &request->operation);
        }
    }
    return result;
}

/* The receives that were posted after it each get an earlier message. */
static void give_number_back(const struct operation *cancelled)
{
    uint64_t channel = operation_channel(cancelled);
    --*count_of(channel);
    for (size_t index = 0; index < requests.capacity; index++) {
        struct request *request = (struct request *)table_entry(&requests, index);
        struct operation *later = &request->operation;
        if (request->key && request->is_active && later->is_numbered &&
            later->receive_number > cancelled->receive_number &&
            operation_channel(later) == channel)
            later->receive_number--;
    }
}

static void complete(struct spr_thread *thread, struct request *request, const char *status)
{
    if (!request || !request->is_active)
        return;
    int is_cancelled = 0;
    if (SPR_UNLIKELY(request->may_be_cancelled))
        ASK(Test_cancelled, (word)status, (word)&is_cancelled);
    if (is_cancelled && request->operation.is_numbered)
        give_number_back(&request->operation);
    operation_complete(thread, &request->operation, is_cancelled ? NULL : status);
    request->is_active = false;
    if (!(request->operation.flags & PERSISTENT))
        table_remove(&requests, request);
}

/* Which requests a call has completed. The nth of them has the nth status. */
struct completed {
    int count;
    const int *indices; /* NULL if they are the first ones */
};

static struct completed completed_by(const struct mpi_call *call, int requested)
{
    if (call_has(call, COMPLETES_SOME))
        return (struct completed){int_at(call->arguments[2]), (const int *)call->arguments[3]};
    if (call_has(call, POLLS) && !int_at(*call_from_end(call, 1)))
        return (struct completed){0};
    if (call_has(call, COMPLETES_ANY))
        return (struct completed){int_at(call->arguments[2]) >= 0, (const int *)call->arguments[2]};
    return (struct completed){.count = requested};
}

/* `room` is for a copy of the handles, which the call overwrites, and then for the statuses. */
static int call_and_complete(struct mpi_call *call, int count, word handles, char *room)
{
    memcpy(room, (const void *)handles, (size_t)count * mpi.abi.handle_bytes);
    word *statuses = call_from_end(call, 0);
    if (*statuses == (call_has(call, COMPLETES_ALL | COMPLETES_SOME) ? mpi.abi.statuses_ignore
                                                                     : mpi.abi.status_ignore))
        *statuses = (word)(room + (size_t)count * sizeof(word));
    uint64_t serial = last_serial;
    int result = call_through(call);
    struct completed completed = result ? (struct completed){0} : completed_by(call, count);
    if (completed.count > 0)
        call_found(call);
    for (int i = 0; i < completed.count; i++) {
        word handle = handle_at((word)room, (size_t)(completed.indices ? completed.indices[i] : i));
        complete(call->thread, request_then(handle, serial),
                 (const char *)*statuses + (size_t)i * mpi.abi.status_bytes);
    }
    return result;
}

int handle_completion(struct mpi_call *call)
{
    enum {
        BYTES_EACH = sizeof(word) + STATUS_MOST_BYTES
    };
    bool takes_many = call_has(call, COMPLETES_ALL | COMPLETES_ANY | COMPLETES_SOME);
    int count = takes_many ? (int)call->arguments[0] : 1;
    word handles = call->arguments[takes_many];
    if (count <= 0 || !handles)
        return call_through(call);
    _Alignas(word) char on_stack[REQUESTS_ON_STACK * BYTES_EACH];
    if (count <= REQUESTS_ON_STACK)
        return call_and_complete(call, count, handles, on_stack);
    char *room = malloc((size_t)count * BYTES_EACH);
    if (!room)
        call_note_unmodelled(call);
    int result = room ? call_and_complete(call, count, handles, room) : call_through(call);
    free(room);
    return result;
}

static struct request *named_request(const struct mpi_call *call)
{
    return call->arguments[0] ? table_find(&requests, (uint64_t)handle_at(call->arguments[0], 0))
                              : NULL;
}

int handle_cancel(struct mpi_call *call)
{
    struct request *request = named_request(call);
    if (request)
        request->may_be_cancelled = true;
    return call_through(call);
}

/* Whether a cancel took effect can no longer be asked. For a receive, it is what was wanted. */
int handle_request_free(struct mpi_call *call)
{
    struct request *request = named_request(call);
    if (request && request->is_active) {
        if (request->may_be_cancelled && request->operation.is_numbered)
            give_number_back(&request->operation);
        operation_complete(call->thread, &request->operation, NULL);
    }
    if (request)
        table_remove(&requests, request);
    return call_through(call);
}
