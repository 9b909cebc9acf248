/* What the header promises a careless caller. */

#include <assert.h>
#include <gridrules.h>
#include <stdlib.h>
#include <string.h>

#define CALL(method, params) "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"" method "\",\"params\":" params "}"

static int answers(GridrulesEngine *engine, const char *request, const char *part) {
    char *reply = gridrules_call(engine, request);
    int found = strstr(reply, part) != NULL;
    gridrules_free(reply);
    return found;
}

int main(void) {
    const size_t too_long = 17 << 20;
    GridrulesEngine *engine = gridrules_open(), *other = gridrules_open();
    char *text = calloc(too_long + 1, 1), *reply;

    assert(answers(engine, CALL("new", "{\"level\":\"2048\"}"), "\"result\":{\"id\":1,"));
    assert(answers(NULL, CALL("games", "{}"), "the engine is NULL"));
    assert(answers(engine, NULL, "the request is NULL"));
    assert(answers(engine, "\"\xff\xfe\"", "not UTF-8"));
    assert(answers(engine, "", "\"kind\":\"parse\""));
    assert(answers(engine, memset(text, '[', too_long), "\"kind\":\"limit\""));
    assert(answers(engine, CALL("a\\u0000b", "{}"), "\"kind\":\"unknown_method\""));
    assert(answers(other, CALL("view", "{\"id\":1}"), "\"kind\":\"unknown_id\""));
    assert(answers(engine, CALL("view", "{\"id\":1}"), "\"game\":\"2048\""));

    reply = gridrules_call(engine, "{\"jsonrpc\":\"2.0\",\"method\":\"games\"}");
    gridrules_close(engine);
    assert(strcmp(reply, "") == 0);
    gridrules_free(reply);
    gridrules_free(NULL);
    gridrules_close(NULL);
    gridrules_close(other);
    free(text);
    return 0;
}
