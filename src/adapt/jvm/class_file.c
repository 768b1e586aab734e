#include "adapt/jvm/class_file.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

enum {
    CONSTANT_COUNT_AT = 8,
    TAG_TEXT = 1,
    TAG_LONG = 5,
    TAG_DOUBLE = 6,
    TAG_CLASS = 7,
    ACCESS_PUBLIC = 0x1,
    ACCESS_STATIC = 0x8,
    ACCESS_INTERFACE = 0x200,
    /* Private, transient and synthetic, so that serialisation takes no notice. */
    ACCESS_OF_ADDED = 0x2 | 0x80 | 0x1000,
};

struct reader {
    const uint8_t *bytes;
    size_t at, length;
    uint32_t *constants; /* where the tag of each is, or 0 */
    size_t constant_count;
};

struct text {
    const char *bytes;
    size_t length;
};

static unsigned number_at(const uint8_t *bytes)
{
    return (unsigned)bytes[0] << 8 | bytes[1];
}

/* Past the end, it reads zeros. */
static unsigned read_number(struct reader *reader)
{
    reader->at += 2;
    return reader->at <= reader->length ? number_at(reader->bytes + reader->at - 2) : 0;
}

static const uint8_t *constant(const struct reader *reader, unsigned index, uint8_t tag)
{
    uint32_t at = index < reader->constant_count ? reader->constants[index] : 0;
    return at && reader->bytes[at] == tag ? reader->bytes + at + 1 : NULL;
}

static struct text text_constant(const struct reader *reader, unsigned index)
{
    const uint8_t *text = constant(reader, index, TAG_TEXT);
    return text ? (struct text){(const char *)text + 2, number_at(text)} : (struct text){"", 0};
}

static bool begins(struct text text, const char *start)
{
    return text.length >= strlen(start) && memcmp(text.bytes, start, strlen(start)) == 0;
}

static bool equals(struct text text, const char *other)
{
    return text.length == strlen(other) && begins(text, other);
}

static bool read_constants(struct reader *reader)
{
    static const uint8_t sizes[] = {
        [3] = 4,  [4] = 4,  [5] = 8,  [6] = 8,  [7] = 2,  [8] = 2,  [9] = 4,  [10] = 4,
        [11] = 4, [12] = 4, [15] = 3, [16] = 2, [17] = 4, [18] = 4, [19] = 2, [20] = 2};
    for (size_t i = 1; i < reader->constant_count && reader->at < reader->length; i++) {
        reader->constants[i] = (uint32_t)reader->at;
        uint8_t tag = reader->bytes[reader->at++];
        if (tag != TAG_TEXT && (tag >= sizeof sizes || !sizes[tag]))
            return false;
        size_t size = tag == TAG_TEXT ? read_number(reader) : sizes[tag];
        reader->at += size;
        i += tag == TAG_LONG || tag == TAG_DOUBLE;
    }
    return reader->at < reader->length;
}

static void search_constants(const struct reader *reader, struct class_file *file)
{
    static const char *const calls[] = {"run",    "call",      "fork",      "join",
                                        "submit", "execute",   "schedule",  "countDown",
                                        "invoke", "invokeAll", "notifyAll", "notify"};
    for (unsigned i = 1; i < reader->constant_count; i++) {
        struct text text = text_constant(reader, i);
        file->is_rewritten |= begins(text, ADDED_PREFIX) || begins(text, "java/lang/Strandprof");
        file->names_task_calls |= begins(text, "java/util/concurrent/Future") ||
                                  begins(text, "java/util/concurrent/Complet");
        for (size_t call = 0; text.length <= sizeof "invokeAll" && call < COUNT_OF(calls); call++)
            file->names_task_calls |= equals(text, calls[call]);
    }
}

static void skip_attributes(struct reader *reader)
{
    for (unsigned left = read_number(reader); left; left--) {
        read_number(reader);
        size_t length = (size_t)read_number(reader) << 16;
        length += read_number(reader);
        reader->at += length;
    }
}

static void read_members(struct reader *reader, struct class_file *file)
{
    for (unsigned left = read_number(reader); left; left--) {
        unsigned access = read_number(reader);
        struct text name = text_constant(reader, read_number(reader));
        struct text type = text_constant(reader, read_number(reader));
        skip_attributes(reader);
        if ((access & (ACCESS_PUBLIC | ACCESS_STATIC)) != ACCESS_PUBLIC)
            continue;
        file->has_task_method |= (equals(name, "run") && equals(type, "()V")) ||
                                 (equals(name, "call") && begins(type, "()L"));
        file->has_execute |= equals(name, "execute") && equals(type, "(Ljava/lang/Runnable;)V");
    }
}

static bool read_class(struct reader *reader, struct class_file *file)
{
    if (!read_constants(reader))
        return false;
    search_constants(reader, file);
    file->constants_end = reader->at;
    file->is_interface = read_number(reader) & ACCESS_INTERFACE;
    const uint8_t *self = constant(reader, read_number(reader), TAG_CLASS);
    struct text name = text_constant(reader, self ? number_at(self) : 0);
    file->name = name.bytes;
    file->name_length = name.length;
    read_number(reader);
    size_t interfaces = read_number(reader);
    file->fields_at = reader->at += 2 * interfaces;
    read_members(reader, file);
    file->methods_at = reader->at;
    read_members(reader, file);
    skip_attributes(reader);
    file->length = reader->at;
    return reader->at <= reader->length;
}

bool class_file_read(struct class_file *file, const uint8_t *bytes, size_t available)
{
    *file = (struct class_file){.bytes = bytes};
    struct reader reader = {bytes, CONSTANT_COUNT_AT, available, NULL, 0};
    reader.constant_count = read_number(&reader);
    reader.constants = calloc(reader.constant_count + 1, sizeof *reader.constants);
    bool is_valid = reader.constants && read_class(&reader, file);
    free(reader.constants);
    return is_valid;
}

static uint8_t *put_number(uint8_t *out, size_t number)
{
    out[0] = (uint8_t)(number >> 8);
    out[1] = (uint8_t)number;
    return out + 2;
}

static uint8_t *put_text(uint8_t *out, const char *text)
{
    *out = TAG_TEXT;
    return mempcpy(put_number(out + 1, strlen(text)), text, strlen(text));
}

size_t class_file_add_fields(const struct class_file *file, unsigned fields, uint8_t *out)
{
    static const char *const added[][2] = {
        {ADDED_PREFIX "object", "J"},
        {ADDED_PREFIX "ticket", "J"},
        {ADDED_PREFIX "backlog", "Ljava/lang/Object;"},
        {ADDED_PREFIX "outcome", "J"},
        {ADDED_PREFIX "key", "J"},
        {ADDED_PREFIX "mark", "I"},
        {ADDED_PREFIX "count", "J"},
        {ADDED_PREFIX "life", "J"},
    };
    size_t count = (size_t)__builtin_popcount(fields);
    size_t first_constant = number_at(file->bytes + CONSTANT_COUNT_AT);
    size_t field_count = number_at(file->bytes + file->fields_at) + count;
    if (first_constant + 2 * count > UINT16_MAX || field_count > UINT16_MAX)
        return 0;

    uint8_t *end = mempcpy(out, file->bytes, file->constants_end);
    put_number(out + CONSTANT_COUNT_AT, first_constant + 2 * count);
    for (size_t i = 0; i < COUNT_OF(added); i++)
        if (fields & 1u << i)
            end = put_text(put_text(end, added[i][0]), added[i][1]);
    end = mempcpy(end, file->bytes + file->constants_end, file->methods_at - file->constants_end);
    put_number(end - (file->methods_at - file->fields_at), field_count);
    for (size_t name = first_constant; count; count--, name += 2)
        end =
            put_number(put_number(put_number(put_number(end, ACCESS_OF_ADDED), name), name + 1), 0);
    end = mempcpy(end, file->bytes + file->methods_at, file->length - file->methods_at);
    return (size_t)(end - out);
}
