#include "load/symbols/symbols.h"

#include "load/recording/record_file.h"
#include "load/symbols/binary.h"

#include <inttypes.h>
#include <unistd.h>

struct symbols {
    char *path;
    byte_vector saved_bytes;
    record_vector records;
    size_t saved_count;
    struct map record_by_key;
    VECTOR(struct binary *) binaries; /* NULL for one that is gone or has changed */
    struct map binary_by_key;
    struct arena texts;
};

static uint64_t module_key(const struct record *record)
{
    return hash_text(hash_text(0, record->text[SITE_MODULE]), record->text[SITE_BUILD_ID]);
}

static bool is_frame(const struct record *record)
{
    return strcmp(record->text[SITE_TYPE], FRAME_TYPE) == 0;
}

static uint64_t address_key(const struct record *record)
{
    uint64_t key = hash_text(module_key(record), record->text[SITE_CALLEES]);
    key = hash_text(key + is_frame(record), record->text[SITE_CLASS]);
    return hash_combine(hash_combine(key, record->number[SITE_ADDRESS]),
                        record->number[SITE_ADDRESS_KIND]);
}

static void free_symbols(struct symbols *symbols)
{
    VECTOR_EACH(binary, &symbols->binaries)
        binary_close(*binary);
    vector_free(&symbols->binaries);
    vector_free(&symbols->records);
    vector_free(&symbols->saved_bytes);
    map_free(&symbols->record_by_key);
    map_free(&symbols->binary_by_key);
    arena_free(&symbols->texts);
    free(symbols->path);
    free(symbols);
}

struct symbols *symbols_open(const char *recording_path, struct error *error)
{
    struct symbols *symbols = memory_zeroed(1, sizeof *symbols);
    symbols->path = memory_printf("%s/" SYMBOLS_FILE_NAME, recording_path);
    bool ok =
        access(symbols->path, F_OK) != 0 ||
        (record_file_read(symbols->path, &symbols->saved_bytes, error) &&
         (records_decode(&symbols->saved_bytes, &symbols->records) ||
          error_set(error, "%s: cut short; remove it to look the names up again", symbols->path)));
    if (!ok) {
        free_symbols(symbols);
        return NULL;
    }
    symbols->saved_count = symbols->records.count;
    for (uint32_t i = 0; i < symbols->saved_count; i++)
        map_put(&symbols->record_by_key, address_key(&symbols->records.items[i]), i + 1);
    return symbols;
}

static struct binary *binary_of(struct symbols *symbols, const struct record *site)
{
    uint32_t number = map_get(&symbols->binary_by_key, module_key(site));
    if (!number) {
        vector_push(&symbols->binaries,
                    binary_open(site->text[SITE_MODULE], site->text[SITE_BUILD_ID]));
        number = (uint32_t)symbols->binaries.count;
        map_put(&symbols->binary_by_key, module_key(site), number);
    }
    return symbols->binaries.items[number - 1];
}

/* NULL if the binary is not to be had. Nothing is saved then, since it may turn up later. */
static const struct record *resolve(struct symbols *symbols, const struct record *site)
{
    uint32_t number = map_get(&symbols->record_by_key, address_key(site));
    if (number)
        return &symbols->records.items[number - 1];
    struct binary *binary = binary_of(symbols, site);
    if (!binary)
        return NULL;

    struct source_place place = binary_look_up(binary, site, &symbols->texts);
    vector_push(
        &symbols->records,
        (struct record){RECORD_SYMBOL,
                        {[SITE_ADDRESS_KIND] = site->number[SITE_ADDRESS_KIND],
                         [SITE_ADDRESS] = site->number[SITE_ADDRESS],
                         [SITE_LINE] = place.line,
                         [SITE_TRAITS] = place.traits},
                        {[SITE_TYPE] = is_frame(site) ? FRAME_TYPE : "",
                         [SYMBOL_INLINED_IN] =
                             is_frame(site) ? binary_inlined_in(binary, site, &symbols->texts) : "",
                         [SITE_FILE] = place.file,
                         [SITE_FUNCTION] = place.function,
                         [SITE_MODULE] = site->text[SITE_MODULE],
                         [SITE_BUILD_ID] = site->text[SITE_BUILD_ID],
                         [SITE_CALLEES] = site->text[SITE_CALLEES],
                         [SITE_CLASS] = site->text[SITE_CLASS]}});
    map_put(&symbols->record_by_key, address_key(site), (uint32_t)symbols->records.count);
    return &vector_last(&symbols->records);
}

static string_id given_or_found(struct trace *trace, const struct record *site,
                                const struct record *symbol, size_t text)
{
    return string_intern(&trace->strings,
                         *site->text[text] || !symbol ? site->text[text] : symbol->text[text]);
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static uint32_t module_traits(const char *path)
{
    const char *name = basename(path);
    if (starts_with(name, "libc.so") || starts_with(name, "libc-") ||
        starts_with(name, "libpthread") || starts_with(name, "ld-") ||
        starts_with(name, "libstrandprof"))
        return CODE_OF_RUNTIME;
    bool is_systems = starts_with(path, "/usr/lib") || starts_with(path, "/lib");
    return is_systems && strstr(name, ".so") ? CODE_OF_LIBRARY : 0;
}

static site_id tail_call_site(struct symbols *symbols, struct trace *trace, const char *type)
{
    const char *description = arena_printf(&symbols->texts, "a closing %s", type);
    return trace_intern_site(
        trace, (struct site){string_intern(&trace->strings, type),
                             .function = string_intern(&trace->strings, description)});
}

site_id symbols_site(struct symbols *symbols, struct trace *trace, const struct record *record)
{
    bool has_address = record->number[SITE_ADDRESS_KIND] != ADDRESS_NONE;
    /* After a tail call, the return address is in whatever called the user's function. */
    if (has_address && !is_frame(record) &&
        starts_with(basename(record->text[SITE_MODULE]), "libstrandprof"))
        return tail_call_site(symbols, trace, record->text[SITE_TYPE]);
    const struct record *symbol = has_address ? resolve(symbols, record) : NULL;
    struct site site = {
        .type = string_intern(&trace->strings, record->text[SITE_TYPE]),
        .name = string_intern(&trace->strings, record->text[SITE_NAME]),
        .file = given_or_found(trace, record, symbol, SITE_FILE),
        .function = given_or_found(trace, record, symbol, SITE_FUNCTION),
        .line = (uint32_t)record->number[SITE_LINE],
        .traits = (uint32_t)record->number[SITE_TRAITS],
    };
    if (has_address && !site.line)
        site.traits |= module_traits(record->text[SITE_MODULE]) |
                       (symbol ? (uint32_t)symbol->number[SITE_TRAITS] : 0);
    if (symbol)
        site.inlined_in = string_intern(&trace->strings, symbol->text[SYMBOL_INLINED_IN]);
    if (!site.line && symbol)
        site.line = (uint32_t)symbol->number[SITE_LINE];
    if (!site.file)
        site.line = 0;
    if (!site.line && has_address)
        site.address =
            string_intern(&trace->strings, arena_printf(&symbols->texts, "%s+0x%" PRIx64,
                                                        basename(record->text[SITE_MODULE]),
                                                        record->number[SITE_ADDRESS]));
    if (has_address && !symbol)
        trace_add_note(trace, NOTE_CAVEAT, "%s is gone or was rebuilt, so its sites have no names.",
                       record->text[SITE_MODULE]);
    return trace_intern_site(trace, site);
}

bool symbols_close(struct symbols *symbols, struct error *error)
{
    bool ok = true;
    if (symbols->records.count > symbols->saved_count) {
        byte_vector bytes = {0};
        VECTOR_EACH(record, &symbols->records)
            records_append(&bytes, record);
        ok = record_file_write(symbols->path, &bytes, error);
        vector_free(&bytes);
    }
    free_symbols(symbols);
    return ok;
}
