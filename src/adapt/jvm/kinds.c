/* The native half of java.lang.StrandprofKind. */
#include "adapt/jvm/places.h"

#include <stdio.h>
#include <stdlib.h>

/* Returns the name of an instance field of the class's own that has that name or that signature,
 * or null. Reflection would load the classes of all its fields. */
RECORDER_CALL(jstring, findField, jclass type, jstring wanted_name, jstring wanted_signature)
{
    enum {
        ACCESS_STATIC = 8
    };
    jstring wanted = wanted_name ? wanted_name : wanted_signature;
    const char *text = JNI(GetStringUTFChars, wanted, NULL);
    if (!text)
        return NULL;
    jint count = 0;
    jfieldID *fields = NULL;
    JVMTI(GetClassFields, type, &count, &fields);
    jstring found = NULL;
    for (jint i = 0; !found && i < count; i++) {
        char *name = NULL, *signature = NULL;
        jint access = 0;
        JVMTI(GetFieldModifiers, type, fields[i], &access);
        if (!(access & ACCESS_STATIC) &&
            !JVMTI(GetFieldName, type, fields[i], &name, &signature, NULL) &&
            strcmp(wanted_name ? name : signature, text) == 0)
            found = JNI(NewStringUTF, name);
        jvmti_free(name);
        jvmti_free(signature);
    }
    jvmti_free(fields);
    JNI(ReleaseStringUTFChars, wanted, text);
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
