#include "load/import/json/scan.h"

#include <string.h>

/* Returns what is wrong with the character, or NULL. */
static const char *fault_of(const struct json_scan *scan, char c)
{
    char closer = scan->closers[scan->depth - 1];
    if (scan->previous == '"' && !strchr(",:]}", c))
        return "a quote, comma or colon is missing here or just before";
    if (c == ':' && closer == ']')
        return "a colon is inside an array";
    if (scan->previous == ',' && closer == '}' && c != '"')
        return "a key in quotes should be here";
    if ((c == ']' || c == '}') && c != closer)
        return "this bracket does not match the one that it closes";
    return NULL;
}

static bool scan_outside_string(struct input *input, struct json_scan *scan, const char *at)
{
    const char *fault = scan->depth ? fault_of(scan, *at) : NULL;
    if (fault)
        return input_damaged(input, at, "not valid JSON: %s", fault);
    scan->previous = *at;
    scan->is_in_string = *at == '"';
    if (*at == '{' || *at == '[') {
        if (scan->depth == JSON_MAX_DEPTH)
            return input_damaged(input, at, "the JSON nests deeper than the limit of %d levels",
                                 JSON_MAX_DEPTH);
        scan->closers[scan->depth++] = *at == '{' ? '}' : ']';
    } else if (*at == '}' || *at == ']') {
        scan->is_done = !--scan->depth;
    }
    return true;
}

bool json_scan_view(struct input *input, struct json_scan *scan)
{
    for (; !scan->is_done && scan->length < input_available(input); scan->length++) {
        const char *at = input->next + scan->length;
        if (scan->is_escaped) {
            scan->is_escaped = false;
        } else if (scan->is_in_string) {
            if (*at == '\n')
                return input_damaged(input, at, "not valid JSON: a string holds a line break");
            scan->is_escaped = *at == '\\';
            scan->is_in_string = *at != '"';
            scan->is_done = !scan->is_in_string && !scan->depth;
        } else if (!scan->depth && (*at == ',' || *at == '}' || *at == ']')) {
            scan->is_done = true;
            break;
        } else if (!json_is_space(*at) && !scan_outside_string(input, scan, at)) {
            return false;
        }
    }
    return true;
}
