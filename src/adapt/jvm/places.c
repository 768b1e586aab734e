#include "adapt/jvm/places.h"

#include "adapt/jvm/class_policy.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    FRAME_BUCKETS = 1 << 14,
    NEAR_FRAMES = 8, /* a walk costs by the frame, and most need only a few */
};

enum frame_owner {
    FRAME_APPLICATION,
    FRAME_LIBRARY,
    FRAME_UNSEEN, /* as in a stack trace: the agent's own, or a lambda's class */
};

struct place {
    place_id id;
    uint32_t line;
    char *function, *file, *signature;
    /* The rest is for a place that was found on a stack. */
    enum frame_owner owner;
    unsigned traits;
    jvmtiFrameInfo frame;
    struct place *next;
};

const struct spr_site_kind task_site = {"task", ADDRESS_NONE};
const struct spr_site_kind thread_site = {"thread", ADDRESS_NONE};
const struct spr_site_kind wait_site = {"wait", ADDRESS_NONE};
const struct spr_site_kind lock_site = {"lock", ADDRESS_NONE};
static const struct spr_site_kind frame_site = {FRAME_TYPE, ADDRESS_NONE};

static struct place *places[1 << PLACE_BITS];
static _Atomic uint64_t last_place;
static _Atomic(struct place *) frames[FRAME_BUCKETS];

static char *print(const char *format, const char *first, const char *second, const char *third)
{
    char *text;
    return asprintf(&text, format, first, second, third) < 0 ? NULL : text;
}

/* NULL once there are too many. */
static struct place *new_place(const char *class_name, const char *method, const char *file,
                               uint32_t line)
{
    uint64_t id = ++last_place;
    struct place *place = id < 1 << PLACE_BITS ? calloc(1, sizeof *place) : NULL;
    if (!place)
        return NULL;
    *place =
        (struct place){(place_id)id, line, .function = print("%s.%s%s", class_name, method, "")};
    for (char *slash = place->function; slash && (slash = strchr(slash, '/'));)
        *slash = '.';
    /* A source file is in its package's folder. */
    const char *slash = strrchr(class_name, '/');
    if (file && asprintf(&place->file, "%.*s%s", slash ? (int)(slash + 1 - class_name) : 0,
                         class_name, file) < 0)
        place->file = NULL;
    return places[id] = place;
}

NATIVE_METHOD(jint, strandprof_agent_ProgramHooks_definePlace, jstring class_name, jstring method,
              jstring file, jint line)
{
    jstring strings[] = {class_name, method, file};
    const char *texts[3];
    for (int i = 0; i < 3; i++)
        texts[i] = strings[i] ? JNI(GetStringUTFChars, strings[i], NULL) : NULL;
    struct place *place =
        texts[0] && texts[1] ? new_place(texts[0], texts[1], texts[2], (uint32_t)line) : NULL;
    for (int i = 0; i < 3; i++)
        if (texts[i])
            JNI(ReleaseStringUTFChars, strings[i], texts[i]);
    return place ? (jint)place->id : 0;
}

uint32_t site_define(struct spr_thread *thread, const void *identity,
                     const struct spr_site_kind *type, place_id id, const struct kind *kind)
{
    struct spr_source source = {.name = kind ? kind->name : NULL,
                                .traits = kind ? kind->flags & KIND_TRAITS : 0};
    const struct place *place = places[(id || !kind ? id : kind->home) % (1 << PLACE_BITS)];
    if (place) {
        source.file = place->file;
        source.function = place->function;
        source.line = place->line;
        if (type == &frame_site) {
            source.name = place->signature;
            source.traits = place->traits;
        }
    }
    return spr_define_site(thread, identity, type, NULL, &source);
}

static uint32_t line_of(jvmtiFrameInfo frame)
{
    jint count = 0;
    jvmtiLineNumberEntry *entries = NULL;
    JVMTI(GetLineNumberTable, frame.method, &count, &entries);
    jvmtiLineNumberEntry best = {-1, 0};
    for (jint i = 0; i < count; i++)
        if (entries[i].start_location <= frame.location &&
            entries[i].start_location > best.start_location)
            best = entries[i];
    jvmti_free(entries);
    return (uint32_t)best.line_number;
}

static struct place *describe_frame(JNIEnv *jni, jvmtiFrameInfo frame)
{
    jclass type = NULL;
    jobject loader = NULL;
    char *signature = NULL, *method = NULL, *descriptor = NULL, *file = NULL;
    JVMTI(GetMethodDeclaringClass, frame.method, &type);
    JVMTI(GetClassLoader, type, &loader);
    JVMTI(GetClassSignature, type, &signature, NULL);
    JVMTI(GetSourceFileName, type, &file);
    JVMTI(GetMethodName, frame.method, &method, &descriptor, NULL);
    struct place *place = NULL;
    const char *name = signature ? name_in_signature(signature) : NULL;
    if (name && method)
        place = new_place(name, method, file, line_of(frame));
    if (place) {
        place->frame = frame;
        place->signature = print("%s.%s%s", name, method, descriptor);
        place->owner = class_is_lambda(name) || strstr(name, "java/lang/Strandprof") ? FRAME_UNSEEN
                       : loader_is_jdk(jni, loader) || class_is_library(name)        ? FRAME_LIBRARY
                                                                              : FRAME_APPLICATION;
        place->traits = class_is_concurrent(name)       ? CODE_OF_RUNTIME
                        : place->owner == FRAME_LIBRARY ? CODE_OF_LIBRARY
                                                        : 0;
    }
    jvmti_free(signature), jvmti_free(method), jvmti_free(descriptor), jvmti_free(file);
    JNI(DeleteLocalRef, type);
    JNI(DeleteLocalRef, loader);
    return place;
}

static const struct place *place_of_frame(JNIEnv *jni, jvmtiFrameInfo frame)
{
    _Atomic(struct place *) *bucket =
        &frames[hash_combine((uintptr_t)frame.method, (uint64_t)frame.location) % FRAME_BUCKETS];
    for (const struct place *place = *bucket; place; place = place->next)
        if (place->frame.method == frame.method && place->frame.location == frame.location)
            return place;
    struct place *place = describe_frame(jni, frame);
    if (place) {
        place->next = *bucket;
        while (!atomic_compare_exchange_weak(bucket, &place->next, place))
            continue;
    }
    return place;
}

struct walk {
    JNIEnv *jni;
    bool wants_all, is_in_monitor;
    size_t count;
    place_id places[CONTEXT_MAX_FRAMES];
};

static void walk_stack(void *argument)
{
    struct walk *walk = argument;
    jvmtiFrameInfo found[CONTEXT_MAX_FRAMES];
    jint most = walk->wants_all ? CONTEXT_MAX_FRAMES : NEAR_FRAMES;
    for (jint depth = 0, count = 0; depth < CONTEXT_MAX_FRAMES; depth += most, most *= 4) {
        most = most < CONTEXT_MAX_FRAMES - depth ? most : CONTEXT_MAX_FRAMES - depth;
        if (JVMTI(GetStackTrace, NULL, depth, most, found, &count))
            return;
        /* The interpreter has moved on to the first line of the synchronized block. */
        if (walk->is_in_monitor && !depth && count && found[0].location > 0)
            found[0].location--;
        for (jint i = 0; i < count; i++) {
            const struct place *place = place_of_frame(walk->jni, found[i]);
            if (!place || place->owner > (walk->wants_all ? FRAME_LIBRARY : FRAME_APPLICATION))
                continue;
            walk->places[walk->count++] = place->id;
            if (!walk->wants_all)
                return;
        }
        if (count < most)
            return;
    }
}

static place_id find_application(JNIEnv *jni, bool is_in_monitor)
{
    struct walk walk = {jni, .is_in_monitor = is_in_monitor};
    on_own_time(walk_stack, &walk);
    return walk.places[0];
}

place_id place_on_stack(JNIEnv *jni)
{
    return find_application(jni, false);
}

place_id place_of_monitor(JNIEnv *jni)
{
    return find_application(jni, true);
}

void record_stack(JNIEnv *jni, struct spr_thread *thread, enum context_moment moment)
{
    struct walk walk = {jni, .wants_all = true};
    on_own_time(walk_stack, &walk);
    uint32_t sites[CONTEXT_MAX_FRAMES];
    for (size_t i = 0; i < walk.count; i++)
        sites[i] = site_of(thread, &frame_site, walk.places[i], NULL);
    spr_context(thread, moment, sites, walk.count);
}

uint32_t place_line(place_id id)
{
    return places[id] ? places[id]->line : 0;
}
