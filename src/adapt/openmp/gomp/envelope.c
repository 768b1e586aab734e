#include "adapt/openmp/gomp/envelope.h"

void envelope_copy(void *to, void *source)
{
    const struct envelope_source *from = source;
    struct envelope *envelope = to;
    *envelope = from->envelope;
    if (from->inner.copier)
        from->inner.copier(envelope_payload(envelope), from->inner.data);
    else if (from->inner.bytes)
        memcpy(envelope_payload(envelope), from->inner.data, (size_t)from->inner.bytes);
}
