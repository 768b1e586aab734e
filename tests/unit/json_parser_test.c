#include "unit.h"

#include "load/import/json/parser.h"

#include <string.h>

static const struct json *parse(struct json_parser *parser, const char *text)
{
    return json_parse_list(parser, text, strlen(text), &(struct json_fault){0});
}

TEST(an_open_bracket_does_not_read_on_into_earlier_text)
{
    struct json_parser *parser = json_parser_create();
    assert_int_equal(parse(parser, "1,1,1,1")->node_count, 5);
    assert_null(parse(parser, "[1"));
    json_parser_free(parser);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_open_bracket_does_not_read_on_into_earlier_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
