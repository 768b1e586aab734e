/* The native methods of the jar in java/api. Each is one call of the C library. */
#include "strandprof_Native.h"

#include "record/api/parts.h"

#include <stdlib.h>
#include <string.h>

enum {
    USUAL_BYTES = 512,
    USUAL_DIMENSIONS = 16,
    LEAST_DIMENSION_BYTES = 3,
};

/* A copy of a Java array. A call may block in the log, so it must not hold up the collector. */
struct bytes {
    char *start, *end; /* NULL for a null array, or if memory ran out */
    char usual[USUAL_BYTES];
};

static void bytes_free(struct bytes *bytes)
{
    if (bytes->start != bytes->usual)
        free(bytes->start);
}

static void bytes_copy(struct bytes *bytes, JNIEnv *java, jbyteArray array, jint length)
{
    bytes->start = !array ? NULL : length <= USUAL_BYTES ? bytes->usual : malloc((size_t)length);
    bytes->end = bytes->start ? bytes->start + length : NULL;
    if (bytes->start)
        (*java)->GetByteArrayRegion(java, array, 0, length, (jbyte *)bytes->start);
}

#define BYTES(name, array)                                                                         \
    __attribute__((cleanup(bytes_free))) struct bytes name;                                        \
    bytes_copy(&(name), java, array, (array) ? (*java)->GetArrayLength(java, array) : 0)

/* As Message.java packs it. */
struct message {
    struct bytes bytes;
    const char *name;
    sp_values values;
    sp_dimension *many;
    sp_dimension usual[USUAL_DIMENSIONS];
};

static void message_free(struct message *message)
{
    bytes_free(&message->bytes);
    free(message->many);
}

static const char *after(const char *text)
{
    return text + strlen(text) + 1;
}

static const char *read_dimension(const char *at, sp_dimension *dimension)
{
    *dimension = (sp_dimension){.kind = (sp_kind)*at, .name = at + 1};
    at = after(dimension->name);
    if (dimension->kind == SP_TEXT)
        return after(dimension->value.text = at);
    memcpy(&dimension->value, at, sizeof dimension->value.integer);
    return at + sizeof dimension->value.integer;
}

static void message_read(struct message *message, JNIEnv *java, jbyteArray array, jint length)
{
    bytes_copy(&message->bytes, java, array, length);
    message->name = message->bytes.start ? message->bytes.start : "";
    message->many = NULL;
    sp_dimension *items = message->usual;
    size_t count = 0;
    for (const char *at = after(message->name); message->bytes.start && at < message->bytes.end;) {
        if (count == USUAL_DIMENSIONS) {
            message->many = calloc((size_t)length / LEAST_DIMENSION_BYTES, sizeof *items);
            if (!message->many)
                break;
            items = memcpy(message->many, message->usual, sizeof message->usual);
        }
        at = read_dimension(at, &items[count++]);
    }
    message->values = (sp_values){items, count};
}

#define MESSAGE(name)                                                                              \
    __attribute__((cleanup(message_free))) struct message name;                                    \
    message_read(&(name), java, array, length)

#define NATIVE(result, name, ...)                                                                  \
    JNIEXPORT result JNICALL Java_strandprof_Native_##name(                                        \
        __attribute__((unused)) JNIEnv *java, __attribute__((unused)) jclass class, ##__VA_ARGS__)

NATIVE(jobject, regionsSwitch)
{
    return (*java)->NewDirectByteBuffer(java, &sp_regions_on, sizeof sp_regions_on);
}

NATIVE(jlong, begin, jbyteArray array, jint length)
{
    MESSAGE(message);
    return (jlong)sp_begin_at(message.name, false, NULL, NULL, 0, message.values).id;
}

NATIVE(void, end, jlong region, jbyteArray array, jint length)
{
    MESSAGE(message);
    sp_end_with((sp_region){.id = (uint64_t)region}, message.values);
}

NATIVE(void, mark, jboolean is_frame, jbyteArray array, jint length)
{
    MESSAGE(message);
    (is_frame ? sp_frame_at : sp_mark_at)(message.name, false, NULL, NULL, 0, message.values);
}

NATIVE(void, counter, jbyteArray array, jdouble value)
{
    BYTES(name, array);
    sp_counter_set(name.start, value);
}

NATIVE(jint, start)
{
    return (jint)sp_start();
}

NATIVE(jint, stop)
{
    return (jint)sp_stop();
}

struct action {
    JNIEnv *java;
    jobject object;
};

/* What it throws stays pending until the native method returns. */
static void run_action(void *argument)
{
    const struct action *action = argument;
    JNIEnv *java = action->java;
    jmethodID run =
        (*java)->GetMethodID(java, (*java)->GetObjectClass(java, action->object), "run", "()V");
    if (run)
        (*java)->CallVoidMethod(java, action->object, run);
}

NATIVE(void, profile, jobject action, jbyteArray array)
{
    BYTES(dimensions, array);
    sp_profile(run_action, &(struct action){java, action}, dimensions.start);
}

NATIVE(jboolean, report, jint part, jbyteArray array)
{
    BYTES(dimensions, array);
    return sp_report((sp_part)part, dimensions.start);
}

NATIVE(jboolean, ask, jint part, jbyteArray array)
{
    BYTES(text, array);
    const char **words =
        text.start ? calloc((size_t)(text.end - text.start) + 1, sizeof *words) : NULL;
    if (!words)
        return false;
    size_t count = 0;
    for (const char *word = text.start; word < text.end; word = after(word))
        words[count++] = word;
    bool ok = spr_ask((sp_part)part, words);
    free(words);
    return ok;
}

NATIVE(void, log, jbyteArray array)
{
    BYTES(filter, array);
    sp_log(filter.start);
}
