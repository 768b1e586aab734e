/* The native half of java.lang.StrandprofKind. */
#include "adapt/jvm/class_file.h"
#include "adapt/jvm/places.h"

#include <stdio.h>
#include <stdlib.h>

RECORDER_CALL(jboolean, declares, jclass type, jstring field)
{
    const char *wanted = JNI(GetStringUTFChars, field, NULL);
    if (!wanted)
        return false;
    jint count = 0;
    jfieldID *fields = NULL;
    JVMTI(GetClassFields, type, &count, &fields);
    bool found = false;
    /* Those that were added are the last. */
    for (bool was_added = true; was_added && !found && count--;) {
        char *name = NULL;
        JVMTI(GetFieldName, type, fields[count], &name, NULL, NULL);
        was_added = name && strncmp(name, ADDED_PREFIX, strlen(ADDED_PREFIX)) == 0;
        found = was_added && strcmp(name, wanted) == 0;
        jvmti_free(name);
    }
    jvmti_free(fields);
    JNI(ReleaseStringUTFChars, field, wanted);
    return found;
}

/* A lambda's class is first met where the lambda is written. Its line takes the place of the number
 * and the address in its name, which differ from run to run. */
RECORDER_CALL(jlong, kind, jstring class_name, jint flags)
{
    enum {
        LINE_BYTES = 12
    };
    size_t length = (size_t)JNI(GetStringUTFLength, class_name);
    jsize characters = JNI(GetStringLength, class_name);
    struct kind *kind = calloc(1, sizeof *kind + length + LINE_BYTES);
    if (!kind)
        return 0;
    kind->flags = (unsigned)flags;
    JNI(GetStringUTFRegion, class_name, 0, characters, kind->name);
    if (flags & KIND_LAMBDA) {
        char *end = strstr(kind->name, "$$Lambda") + strlen("$$Lambda");
        *end = '\0';
        kind->home = flags & KIND_LIBRARY ? 0 : place_on_stack(jni);
        if (place_line(kind->home))
            snprintf(end, LINE_BYTES, "$%u", place_line(kind->home));
    }
    return (jlong)(uintptr_t)kind;
}

struct study {
    JNIEnv *jni;
    jclass kind_class, subject;
    jobject kind;
};

static void construct(void *argument)
{
    struct study *study = argument;
    JNIEnv *jni = study->jni;
    jmethodID constructor = JNI(GetMethodID, study->kind_class, "<init>", "(Ljava/lang/Class;)V");
    if (constructor)
        study->kind = JNI(NewObject, study->kind_class, constructor, study->subject);
}

/* Constructs a kind as the recorder's own time. */
RECORDER_CALL(jobject, study, jclass kind_class, jclass subject)
{
    struct study study = {jni, kind_class, subject, NULL};
    on_own_time(construct, &study);
    return study.kind;
}
