#include "adapt/jvm/own_classes.h"

#include "adapt/jvm/class_file.h"

#include <stdlib.h>

/* Class files, one after another. */
__asm__(".section .rodata\n"
        "own_classes_begin: .incbin \"" CLASSES_FILE "\"\n"
        "own_classes_end:\n"
        ".previous");
__attribute__((visibility("hidden"))) extern const uint8_t own_classes_begin[], own_classes_end[];

enum {
    MOST_CLASSES = 256
};

/* Programs bring their own ASM, so ours moves to a package with a name of the same length. */
static void move_asm(uint8_t *bytes, size_t length)
{
    static const char from[] = "org/objectweb/asm", to[sizeof from] = "strandprof/shaded";
    for (uint8_t *at = bytes; (at = memmem(at, length - (size_t)(at - bytes), from, strlen(from)));)
        at = mempcpy(at, to, strlen(to));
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

static jclass define_all(JNIEnv *jni, const uint8_t *at, const uint8_t *end)
{
    struct class_file left[MOST_CLASSES];
    size_t count = 0;
    for (; at < end; at += left[count++].length)
        if (count == MOST_CLASSES || !class_file_read(&left[count], at, (size_t)(end - at)))
            return NULL;

    /* A class that comes before its superclass has to wait for the next round. */
    for (size_t before = 0; count && count != before;) {
        before = count;
        count = 0;
        for (const struct class_file *file = left; file < left + before; file++) {
            jclass type =
                JNI(DefineClass, NULL, NULL, (const jbyte *)file->bytes, (jsize)file->length);
            JNI(ExceptionClear);
            if (!type)
                left[count++] = *file;
            JNI(DeleteLocalRef, type);
        }
    }
    return count ? NULL : JNI(FindClass, "strandprof/agent/Rewriter");
}

jclass own_classes_define(JNIEnv *jni)
{
    size_t length = (size_t)(own_classes_end - own_classes_begin);
    uint8_t *bytes = malloc(length);
    if (!bytes)
        return NULL;
    move_asm(memcpy(bytes, own_classes_begin, length), length);
    jclass rewriter = define_all(jni, bytes, bytes + length);
    free(bytes);
    return rewriter && initialise_hooks(jni) ? rewriter : NULL;
}
