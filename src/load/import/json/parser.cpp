#include "load/import/json/parser.h"

#include <simdjson.h>

using namespace simdjson;

struct json_parser {
    ondemand::parser parser;
    std::vector<char> source;
    std::vector<json> nodes;
    size_t node_count = 0;
    bool has_escapes = false;
    const char *fault_at = nullptr;
};

namespace
{

bool needs_unescaping(const json_parser &parser, json_text text)
{
    return parser.has_escapes && memchr(text.start, '\\', text.length);
}

error_code add_container(json_parser &parser, ondemand::value value, json_text key, int depth,
                         const char **end);

simdjson_inline error_code add_scalar(json_parser &parser, ondemand::value &value,
                                      std::string_view token, json &node)
{
    while (!token.empty() && json_is_space(token.back()))
        token.remove_suffix(1);
    node.text = {token.data(), token.size()};
    char first = *token.data();
    if (first == '"') {
        node.type = JSON_STRING;
        node.text = {token.data() + 1, token.size() - 2};
        if (needs_unescaping(parser, node.text)) {
            SIMDJSON_TRY(value.get_string().get(token));
            node.text = {token.data(), token.size()};
        }
    } else if ((first >= '0' && first <= '9') || first == '-' || token == "NaN" ||
               token == "Infinity") {
        node.type = JSON_NUMBER;
    } else if (token == "true" || token == "false" || token == "null") {
        node.type = first == 't' ? JSON_TRUE : first == 'f' ? JSON_FALSE : JSON_NULL;
    } else {
        parser.fault_at = token.data();
        return TAPE_ERROR;
    }
    return SUCCESS;
}

simdjson_inline json &add_node(json_parser &parser, json_text key, const char *start)
{
    if (parser.node_count == parser.nodes.size())
        parser.nodes.resize(parser.node_count * 2 + 64);
    json &node = parser.nodes[parser.node_count++];
    node.key = key;
    node.node_count = 1;
    node.offset = uint32_t(start - parser.source.data() - 1);
    return node;
}

/* Leaves `end` after the value, or after white space that follows it. */
simdjson_inline error_code add_member(json_parser &parser, ondemand::value &value,
                                      std::string_view token, json_text key, int depth,
                                      const char **end)
{
    if (*token.data() == '{' || *token.data() == '[')
        return add_container(parser, value, key, depth + 1, end);
    *end = token.data() + token.size();
    return add_scalar(parser, value, token, add_node(parser, key, token.data()));
}

simdjson_inline error_code add_fields(json_parser &parser, ondemand::value &value, int depth,
                                      const char **end)
{
    ondemand::object object;
    SIMDJSON_TRY(value.get_object().get(object));
    for (auto result : object) {
        ondemand::field field;
        SIMDJSON_TRY(std::move(result).get(field));
        std::string_view token = field.value().raw_json_token();
        const char *closing_quote = token.data() - 2;
        while (*closing_quote != '"')
            closing_quote--;
        json_text key = {field.key().raw(), size_t(closing_quote - field.key().raw())};
        if (needs_unescaping(parser, key)) {
            std::string_view unescaped;
            SIMDJSON_TRY(field.unescaped_key().get(unescaped));
            key = {unescaped.data(), unescaped.size()};
        }
        SIMDJSON_TRY(add_member(parser, field.value(), token, key, depth, end));
    }
    return SUCCESS;
}

simdjson_inline error_code add_items(json_parser &parser, ondemand::value &value, int depth,
                                     const char **end)
{
    ondemand::array array;
    SIMDJSON_TRY(value.get_array().get(array));
    for (auto result : array) {
        ondemand::value item;
        SIMDJSON_TRY(result.get(item));
        SIMDJSON_TRY(add_member(parser, item, item.raw_json_token(), {"", 0}, depth, end));
    }
    return SUCCESS;
}

/* An array or an object. The depth limit bounds the recursion. */
error_code add_container(json_parser &parser, ondemand::value value, json_text key, int depth,
                         const char **end)
{
    const char *start = value.raw_json_token().data();
    if (depth > JSON_MAX_DEPTH)
        return DEPTH_ERROR;
    size_t index = parser.node_count;
    add_node(parser, key, start).type = *start == '{' ? JSON_OBJECT : JSON_ARRAY;
    *end = start + 1;
    SIMDJSON_TRY(*start == '{' ? add_fields(parser, value, depth, end)
                               : add_items(parser, value, depth, end));
    while (json_is_space(**end))
        ++*end;
    ++*end;
    parser.nodes[index].text = {start, size_t(*end - start)};
    parser.nodes[index].node_count = uint32_t(parser.node_count - index);
    return SUCCESS;
}

error_code parse_source(json_parser &parser, size_t length)
{
    ondemand::document document;
    SIMDJSON_TRY(
        parser.parser.iterate(parser.source.data(), length, parser.source.size()).get(document));
    ondemand::value list;
    SIMDJSON_TRY(document.get_value().get(list));
    const char *end = nullptr;
    error_code error = add_container(parser, list, {"", 0}, 0, &end);
    const char *location = nullptr;
    if (error && !parser.fault_at && !document.current_location().get(location))
        parser.fault_at = location;
    return error || end == parser.source.data() + length ? error : TAPE_ERROR;
}

const char *cause_of(error_code error)
{
    switch (error) {
    case UTF8_ERROR:
        return "the value that begins here holds bytes that are not UTF-8";
    case UNESCAPED_CHARS:
        return "a string in the value that begins here holds a line break or a control character";
    case STRING_ERROR:
        return "a string holds an escape that JSON does not have";
    case MEMALLOC:
        return "out of memory";
    default:
        return "not valid JSON: a comma, colon, quote, bracket or value is missing or out of place";
    }
}

} // namespace

json_parser *json_parser_create()
{
    return new json_parser;
}

void json_parser_free(json_parser *parser)
{
    delete parser;
}

const json *json_parse_list(json_parser *parser, const char *text, size_t length, json_fault *fault)
{
    std::vector<char> &source = parser->source;
    source.resize(std::max(source.size(), length + 2 + SIMDJSON_PADDING));
    source[0] = '[';
    memcpy(&source[1], text, length);
    source[length + 1] = ']';
    /* With a bracket left open, simdjson looks at this byte, and must not find a comma. */
    source[length + 2] = '\0';
    parser->node_count = 0;
    parser->has_escapes = memchr(text, '\\', length);
    parser->fault_at = nullptr;
    error_code error = parse_source(*parser, length + 2);
    if (!error)
        return parser->nodes.data();
    size_t offset = parser->fault_at > source.data() ? parser->fault_at - source.data() - 1 : 0;
    *fault = {std::min(offset, length), cause_of(error)};
    return nullptr;
}
