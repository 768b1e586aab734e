#include "adapt/jvm/rewriting.h"

#include "adapt/jvm/class_policy.h"
#include "adapt/jvm/own_classes.h"
#include "record/process.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    NAME_BYTES = 512,
    LOCAL_REFERENCES = 16,
};

struct failures {
    atomic_uint count;
    char first_class[NAME_BYTES];
    char note[2 * NAME_BYTES];
};

static struct failures unrewritten, uncounted;
static _Atomic(jclass) rewriter;
static jmethodID rewrite_method, has_hooks_method;
/* The classes that the rewriter itself needs cannot wait for it. */
static _Thread_local bool is_rewriting;

static void count_failure(struct failures *failures, const char *name)
{
    if (failures->count++ == 0)
        snprintf(failures->first_class, sizeof failures->first_class, "%s", name);
}

static void note(struct failures *failures, enum recorded_note kind, const char *what)
{
    if (!failures->count)
        return;
    snprintf(failures->note, sizeof failures->note, "%s: %u, such as %s.", what, failures->count,
             failures->first_class);
    spr_note(kind, failures->note);
}

void rewriting_note_failures(void)
{
    note(&unrewritten, RECORDED_EDGES_UNSEEN,
         "Classes that could not be rewritten, whose tasks and bytecodes are missing");
    note(&uncounted, RECORDED_CAVEAT, "Methods that were too long to count their bytecodes");
}

NATIVE_METHOD(void, strandprof_agent_Rewriter_leftUncounted, jstring class_name)
{
    const char *name = JNI(GetStringUTFChars, class_name, NULL);
    count_failure(&uncounted, name ? name : "");
    JNI(ReleaseStringUTFChars, class_name, name);
}

static bool has_library_hooks(JNIEnv *jni, const char *name)
{
    jstring text = class_may_have_hooks(name) ? JNI(NewStringUTF, name) : NULL;
    bool has_hooks = text && JNI(CallStaticBooleanMethod, rewriter, has_hooks_method, text);
    has_hooks &= !JNI(ExceptionCheck);
    JNI(DeleteLocalRef, text);
    return has_hooks;
}

/* One class, as far as it has been changed. */
struct change {
    JNIEnv *jni;
    char name[NAME_BYTES];
    unsigned rewriting;
    const uint8_t *bytes;
    jint length;
    uint8_t *new_bytes; /* JVMTI's; the same as `bytes` unless NULL */
};

static void replace_bytes(struct change *change, uint8_t *bytes, size_t length)
{
    jvmti_free(change->new_bytes);
    change->bytes = change->new_bytes = bytes;
    change->length = (jint)length;
}

static void add_fields(struct change *change, const struct class_file *file, unsigned fields)
{
    uint8_t *bytes = NULL;
    JVMTI(Allocate, (jlong)file->length + ADDED_FIELDS_MAX_BYTES, &bytes);
    size_t length = bytes ? class_file_add_fields(file, fields, bytes) : 0;
    if (length)
        replace_bytes(change, bytes, length);
    else
        jvmti_free(bytes);
}

static jbyteArray java_bytes(JNIEnv *jni, const struct change *change)
{
    jbyteArray array = JNI(NewByteArray, change->length);
    if (array)
        JNI(SetByteArrayRegion, array, 0, change->length, (const jbyte *)change->bytes);
    return array;
}

static void call_rewriter(struct change *change)
{
    JNIEnv *jni = change->jni;
    jbyteArray before =
        change->rewriting || has_library_hooks(jni, change->name) ? java_bytes(jni, change) : NULL;
    jbyteArray after =
        before ? JNI(CallStaticObjectMethod, rewriter, rewrite_method, before, change->rewriting)
               : NULL;
    if (JNI(ExceptionCheck) || !after)
        return;
    jsize length = JNI(GetArrayLength, after);
    uint8_t *bytes = NULL;
    if (JVMTI(Allocate, length, &bytes) == JVMTI_ERROR_NONE) {
        JNI(GetByteArrayRegion, after, 0, length, (jbyte *)bytes);
        replace_bytes(change, bytes, (size_t)length);
    }
}

static void rewrite(void *argument)
{
    struct change *change = argument;
    JNIEnv *jni = change->jni;
    is_rewriting = true;
    if (JNI(PushLocalFrame, LOCAL_REFERENCES) == JNI_OK) {
        /* What the rewriter runs of the JDK is not the program's to count. */
        jthread thread = NULL;
        JVMTI(GetCurrentThread, &thread);
        jlong count = thread ? JNI(GetLongField, thread, agent.count_field) : 0;
        call_rewriter(change);
        if (JNI(ExceptionCheck))
            count_failure(&unrewritten, change->name);
        JNI(ExceptionClear);
        if (thread)
            JNI(SetLongField, thread, agent.count_field, count);
        JNI(PopLocalFrame, NULL);
    }
    JNI(ExceptionClear);
    is_rewriting = false;
}

static void change_class(struct change *change, jobject loader)
{
    JNIEnv *jni = change->jni;
    struct class_file file;
    if (!class_file_read(&file, change->bytes, (size_t)change->length) || file.is_rewritten ||
        file.length != (size_t)change->length)
        return;
    snprintf(change->name, sizeof change->name, "%.*s", (int)file.name_length, file.name);
    /* A class that is redefined has had them since it was loaded, and must keep them. */
    unsigned fields = class_fields_to_add(&file, change->name);
    if (fields)
        add_fields(change, &file, fields);

    if (!rewriter || is_rewriting)
        return;
    change->rewriting = class_rewriting(&file, change->name, loader_is_jdk(jni, loader));
    if (!change->rewriting && !class_may_have_hooks(change->name))
        return;
    on_own_time(rewrite, change);
}

void JNICALL rewriting_on_class(jvmtiEnv *jvmti, JNIEnv *jni, jclass redefined, jobject loader,
                                const char *name, jobject domain, jint length,
                                const unsigned char *bytes, jint *new_length,
                                unsigned char **new_bytes)
{
    (void)jvmti, (void)redefined, (void)name, (void)domain;
    struct change change = {jni, .bytes = bytes, .length = length};
    change_class(&change, loader);
    if (change.new_bytes) {
        *new_bytes = change.new_bytes;
        *new_length = change.length;
    }
}

typedef jclass define_function(JNIEnv *jni, jclass owner, jobject loader, jclass host, jstring name,
                               jbyteArray bytes, jint offset, jint length, jobject domain,
                               jboolean initialises, jint flags, jobject data);

static define_function *define_class, define_rewritten;

/* A lambda's class is hidden from agents, except on its way through ClassLoader.defineClass0. */
static jclass define_rewritten(JNIEnv *jni, jclass owner, jobject loader, jclass host, jstring name,
                               jbyteArray bytes, jint offset, jint length, jobject domain,
                               jboolean initialises, jint flags, jobject data)
{
    enum {
        HIDDEN_CLASS = 2
    };
    const char *text =
        name && bytes && flags & HIDDEN_CLASS ? JNI(GetStringUTFChars, name, NULL) : NULL;
    uint8_t *copy = text && class_is_lambda(text) ? malloc((size_t)length) : NULL;
    if (text)
        JNI(ReleaseStringUTFChars, name, text);
    if (copy) {
        JNI(GetByteArrayRegion, bytes, offset, length, (jbyte *)copy);
        struct change change = {jni, .bytes = copy, .length = length};
        if (!JNI(ExceptionCheck))
            change_class(&change, loader);
        jbyteArray changed = change.new_bytes ? java_bytes(jni, &change) : NULL;
        JNI(ExceptionClear);
        if (changed)
            bytes = changed, offset = 0, length = change.length;
        jvmti_free(change.new_bytes);
        free(copy);
    }
    return define_class(jni, owner, loader, host, name, bytes, offset, length, domain, initialises,
                        flags, data);
}

void JNICALL rewriting_on_bind(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread, jmethodID method,
                               void *address, void **new_address)
{
    (void)jvmti, (void)jni, (void)thread, (void)method;
    Dl_info symbol;
    if (!define_class && dladdr(address, &symbol) && symbol.dli_saddr == address &&
        strcmp(symbol.dli_sname, "Java_java_lang_ClassLoader_defineClass0") == 0) {
        define_class = address;
        *new_address = define_rewritten;
    }
}

static bool is_due(JNIEnv *jni, jclass type, const char *name)
{
    jboolean is_modifiable = false;
    jobject loader = NULL;
    JVMTI(IsModifiableClass, type, &is_modifiable);
    JVMTI(GetClassLoader, type, &loader);
    /* Another agent may have loaded some of the program's classes already. */
    bool due = is_modifiable && (!loader_is_jdk(jni, loader) || class_is_counted(name, true) ||
                                 has_library_hooks(jni, name));
    JNI(DeleteLocalRef, loader);
    return due;
}

static void rewrite_alone(jclass type)
{
    char *signature = NULL;
    if (JVMTI(RetransformClasses, 1, &type) && !JVMTI(GetClassSignature, type, &signature, NULL))
        count_failure(&unrewritten, name_in_signature(signature));
    jvmti_free(signature);
}

/* Tags those that it has seen. Returns how many it has rewritten, which may have loaded more. */
static jint rewrite_loaded_classes(JNIEnv *jni)
{
    jint count = 0;
    jint due = 0;
    jclass *types = NULL;
    JNI(PushLocalFrame, LOCAL_REFERENCES);
    JVMTI(GetLoadedClasses, &count, &types);
    JNI(EnsureLocalCapacity, count + LOCAL_REFERENCES);
    for (jint i = 0; i < count; i++) {
        jlong tag = 0;
        char *signature = NULL;
        JVMTI(GetTag, types[i], &tag);
        if (tag || JVMTI(GetClassSignature, types[i], &signature, NULL))
            continue;
        if (*signature == 'L' && is_due(jni, types[i], name_in_signature(signature))) {
            JVMTI(SetTag, types[i], 1);
            types[due++] = types[i];
        }
        jvmti_free(signature);
    }
    /* One that the JVM refuses must not keep the others from being rewritten. */
    if (due && JVMTI(RetransformClasses, due, types))
        for (jint i = 0; i < due; i++)
            rewrite_alone(types[i]);
    jvmti_free(types);
    JNI(PopLocalFrame, NULL);
    return due;
}

static bool find_jdk_parts(JNIEnv *jni)
{
    jclass thread = JNI(FindClass, "java/lang/Thread");
    jclass loader = JNI(FindClass, "java/lang/ClassLoader");
    jmethodID platform =
        JNI(GetStaticMethodID, loader, "getPlatformClassLoader", "()Ljava/lang/ClassLoader;");
    jobject platform_loader = JNI(CallStaticObjectMethod, loader, platform);
    return !JNI(ExceptionCheck) && (agent.platform_loader = JNI(NewGlobalRef, platform_loader)) &&
           (agent.life_field = JNI(GetFieldID, thread, ADDED_PREFIX "life", "J")) &&
           (agent.count_field = JNI(GetFieldID, thread, ADDED_PREFIX "count", "J"));
}

bool rewriting_start(JNIEnv *jni)
{
    jclass type = find_jdk_parts(jni) ? own_classes_define(jni) : NULL;
    bool is_ready = type && (rewrite_method = JNI(GetStaticMethodID, type, "rewrite", "([BI)[B")) &&
                    (has_hooks_method =
                         JNI(GetStaticMethodID, type, "hasLibraryHooks", "(Ljava/lang/String;)Z"));
    JNI(ExceptionClear);
    if (!is_ready)
        return false;
    rewriter = JNI(NewGlobalRef, type);
    while (rewrite_loaded_classes(jni))
        continue;
    return true;
}
