#include "adapt/mpi/messages.h"

#include "adapt/mpi/counts.h"
#include "adapt/mpi/requests.h"

enum {
    DESTINATION_PLACE = 3,
    SEND_TAG_PLACE = 4
};

/* Receives that are pending with no number yet. */
static uint64_t all_unnumbered;

SPR_INLINE uint64_t channel_of(const struct operation *operation, uint32_t from, uint32_t to,
                               int tag)
{
    return hash_combine(operation->communicator_id + ((uint64_t)from << 32 | to), (uint32_t)tag);
}

SPR_INLINE uint64_t channel_from(const struct operation *operation, int source, int tag)
{
    return channel_of(operation, operation->first_peer + (uint32_t)source, operation->self, tag);
}

uint64_t operation_channel(const struct operation *operation)
{
    return channel_from(operation, operation->source, operation->receive_tag);
}

/* A rank that sends to itself counts both ends of one channel. */
SPR_INLINE uint64_t *sent_on(uint64_t channel)
{
    return count_of(~channel);
}

static uint64_t *unnumbered_with_tag(const struct operation *operation, int tag)
{
    return count_of(channel_of(operation, UINT32_MAX, UINT32_MAX, tag));
}

SPR_INLINE bool is_wildcard(const struct operation *operation)
{
    return operation->source == mpi.abi.any_source || operation->receive_tag == mpi.abi.any_tag;
}

/* An earlier wildcard may yet turn out to have taken a message from this channel. */
SPR_INLINE bool must_defer(const struct operation *operation)
{
    return is_wildcard(operation) ||
           (all_unnumbered && (*unnumbered_with_tag(operation, operation->receive_tag) ||
                               *unnumbered_with_tag(operation, mpi.abi.any_tag)));
}

SPR_INLINE unsigned send_steps(const struct operation *operation, unsigned steps)
{
    return steps | (operation->flags & SYNCHRONOUS ? MESSAGE_SYNCHRONOUS : 0);
}

SPR_INLINE void start_send(struct spr_thread *thread, struct operation *operation, unsigned steps)
{
    uint64_t channel =
        channel_of(operation, operation->self,
                   operation->first_peer + (uint32_t)operation->destination, operation->send_tag);
    operation->send_key = event_key(channel, (*sent_on(channel))++);
    spr_emit(thread, EVENT_MESSAGE, operation->send_key, send_steps(operation, steps));
}

/* Returns the message's number. */
SPR_INLINE uint64_t take_next(struct spr_thread *thread, uint64_t channel, unsigned steps)
{
    uint64_t *received = count_of(channel);
    uint64_t number = *received;
    *received += steps != MESSAGE_PEEK;
    spr_emit(thread, EVENT_MESSAGE, event_key(channel, number), steps);
    return number;
}

static void take_by_status(struct spr_thread *thread, const struct operation *operation,
                           const char *status, unsigned steps)
{
    int source = int_at((word)(status + mpi.abi.source_offset));
    int tag = int_at((word)(status + mpi.abi.tag_offset));
    take_next(thread,
              is_wildcard(operation) ? channel_from(operation, source, tag)
                                     : operation_channel(operation),
              steps);
}

void operation_start(struct spr_thread *thread, struct operation *operation)
{
    if (operation->flags & SENDS)
        start_send(thread, operation, MESSAGE_SEND);
    if (!(operation->flags & RECEIVES))
        return;
    operation->is_numbered = !must_defer(operation);
    if (operation->is_numbered) {
        operation->receive_number = take_next(thread, operation_channel(operation), MESSAGE_POST);
    } else {
        all_unnumbered++;
        ++*unnumbered_with_tag(operation, operation->receive_tag);
    }
}

static void complete_receive(struct spr_thread *thread, const struct operation *operation,
                             const char *status)
{
    if (operation->is_numbered) {
        if (status)
            spr_emit(thread, EVENT_MESSAGE,
                     event_key(operation_channel(operation), operation->receive_number),
                     MESSAGE_RECEIVE);
        return;
    }
    all_unnumbered--;
    --*unnumbered_with_tag(operation, operation->receive_tag);
    if (status)
        take_by_status(thread, operation, status, MESSAGE_RECEIVE);
}

void operation_complete(struct spr_thread *thread, const struct operation *operation,
                        const char *status)
{
    if (operation->flags & SENDS)
        spr_emit(thread, EVENT_MESSAGE, operation->send_key,
                 status ? send_steps(operation, MESSAGE_SENT) : MESSAGE_SENT);
    if (operation->flags & RECEIVES)
        complete_receive(thread, operation, status);
    if (operation->departure.round)
        departure_write(thread, &operation->departure);
}

/* The source and its tag stand just before the communicator. */
SPR_INLINE struct operation operation_of(const struct mpi_call *call,
                                         const struct communicator *communicator)
{
    const word *before = &call->arguments[call->function->communicator - 2];
    struct operation operation = {
        .flags = call->function->flags,
        .self = communicator->self,
        .first_peer = communicator->first_peer,
        .destination = (int)call->arguments[DESTINATION_PLACE],
        .send_tag = (int)call->arguments[SEND_TAG_PLACE],
        .source = (int)before[0],
        .receive_tag = (int)before[1],
        .communicator_id = communicator->id,
    };
    if (operation.destination == mpi.abi.no_process)
        operation.flags &= ~(unsigned)SENDS;
    if (operation.source == mpi.abi.no_process)
        operation.flags &= ~(unsigned)(RECEIVES | PEEKS);
    return operation;
}

/* For a call whose last argument is a status, and whose message is known only afterwards. */
static int call_and_take(struct mpi_call *call, const struct operation *operation)
{
    _Alignas(word) char own_status[STATUS_MOST_BYTES] = {0};
    word *status = call_from_end(call, 0);
    if (*status == mpi.abi.status_ignore)
        *status = (word)own_status;
    int result = call_through(call);
    if (result ||
        (call_has(call, POLLS) && !int_at(call->arguments[call->function->communicator + 1])))
        return result;
    call_found(call);
    if (operation->flags & (RECEIVES | PEEKS))
        take_by_status(call->thread, operation, (const char *)*status,
                       call_has(call, PEEKS) ? MESSAGE_PEEK : MESSAGE_POST | MESSAGE_RECEIVE);
    return result;
}

int handle_probe(struct mpi_call *call)
{
    const struct communicator *communicator = communicator_of(call);
    if (!communicator)
        return call_through(call);
    struct operation operation = operation_of(call, communicator);
    return call_and_take(call, &operation);
}

SPR_INLINE int call_for_request(struct mpi_call *call, const struct communicator *found)
{
    struct communicator communicator = *found;
    int result = call_through(call);
    if (result)
        return result;
    struct operation *operation = request_add(call);
    *operation = operation_of(call, &communicator);
    if (call_has(call, NONBLOCKING))
        operation_start(call->thread, operation);
    return result;
}

int handle_transfer(struct mpi_call *call)
{
    const struct communicator *communicator = communicator_of(call);
    if (!communicator)
        return call_through(call);
    if (call_has(call, NONBLOCKING | PERSISTENT))
        return call_for_request(call, communicator);
    struct operation operation = operation_of(call, communicator);
    if (operation.flags & SENDS)
        start_send(call->thread, &operation, MESSAGE_SEND | MESSAGE_SENT);
    if (operation.flags & RECEIVES && is_wildcard(&operation))
        return call_and_take(call, &operation);
    if (operation.flags & RECEIVES)
        take_next(call->thread, operation_channel(&operation), MESSAGE_POST | MESSAGE_RECEIVE);
    return call_through(call);
}
