#include "adapt/jvm/own_classes.h"

#include "adapt/jvm/class_file.h"

#include <string.h>

/* Class files, one after another. */
__asm__(".section .rodata\n"
        "own_classes_begin: .incbin \"" CLASSES_FILE "\"\n"
        "own_classes_end:\n"
        ".previous");
__attribute__((visibility("hidden"))) extern const uint8_t own_classes_begin[], own_classes_end[];

enum {
    MOST_CLASSES = 256
};

static bool has_name(const struct class_file *file, const char *start)
{
    return file->name_length >= strlen(start) && memcmp(file->name, start, strlen(start)) == 0;
}

static jobject new_loader(JNIEnv *jni)
{
    jclass type = JNI(FindClass, "java/security/SecureClassLoader");
    jmethodID with_parent =
        type ? JNI(GetMethodID, type, "<init>", "(Ljava/lang/ClassLoader;)V") : NULL;
    return with_parent ? JNI(NewObject, type, with_parent, NULL) : NULL;
}

static bool initialise_hooks(JNIEnv *jni)
{
    jclass waits = JNI(FindClass, "java/lang/StrandprofWaits");
    jclass tasks = waits ? JNI(FindClass, "java/lang/StrandprofTasks") : NULL;
    jmethodID prepare = tasks ? JNI(GetStaticMethodID, tasks, "prepare", "()V") : NULL;
    if (prepare)
        JNI(CallStaticVoidMethod, tasks, prepare);
    return !JNI(ExceptionCheck);
}

jclass own_classes_define(JNIEnv *jni)
{
    jobject loader = new_loader(jni);
    if (JNI(ExceptionCheck))
        return NULL;
    struct class_file left[MOST_CLASSES];
    size_t count = 0;
    for (const uint8_t *at = own_classes_begin; at < own_classes_end; at += left[count++].length)
        if (count == MOST_CLASSES ||
            !class_file_read(&left[count], at, (size_t)(own_classes_end - at)))
            return NULL;

    /* A class that comes before its superclass has to wait for the next round. */
    jclass rewriter = NULL;
    for (size_t before = 0; count && count != before;) {
        before = count;
        count = 0;
        for (const struct class_file *file = left; file < left + before; file++) {
            jclass type = JNI(DefineClass, NULL, has_name(file, "java/") ? NULL : loader,
                              (const jbyte *)file->bytes, (jsize)file->length);
            JNI(ExceptionClear);
            if (!type)
                left[count++] = *file;
            else if (has_name(file, "strandprof/agent/Rewriter"))
                rewriter = type;
            else
                JNI(DeleteLocalRef, type);
        }
    }
    return !count && initialise_hooks(jni) ? rewriter : NULL;
}
