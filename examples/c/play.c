/* Plays a game of match-3 by its hints, and prints how it ends.
 *
 *     cargo xtask dist
 *     cc examples/c/play.c -Idist dist/libgridrules.a -lpthread -ldl -lm -o play && ./play
 *
 * A real host reads the replies with its JSON library. This one needs only the hinted move.
 */

#include <gridrules.h>
#include <stdio.h>
#include <string.h>

static char *call(GridrulesEngine *engine, const char *method, const char *params) {
    char request[256];
    snprintf(request, sizeof request, "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"%s\", \"params\": %s}", method, params);
    return gridrules_call(engine, request);
}

/* Fills `move`, or returns 0 if there is none because the game is over. */
static int hint(GridrulesEngine *engine, char move[32]) {
    char *reply = call(engine, "hint", "{\"id\": 1}");
    const char *key = strstr(reply, "\"move\":");
    int found = key && sscanf(key, "\"move\":\"%31[^\"]", move) == 1;
    gridrules_free(reply);
    return found;
}

int main(void) {
    GridrulesEngine *engine = gridrules_open();
    char move[32], params[64], *view;

    /* The first game of an engine has the id 1. */
    gridrules_free(call(engine, "new", "{\"level\": {\"game\": \"match3\", \"end\": {\"moves\": 10}}, \"seed\": 7}"));
    while (hint(engine, move)) {
        printf("playing %s\n", move);
        snprintf(params, sizeof params, "{\"id\": 1, \"move\": \"%s\"}", move);
        gridrules_free(call(engine, "play", params));
    }
    view = call(engine, "view", "{\"id\": 1}");
    puts(view);
    gridrules_free(view);
    gridrules_close(engine);
    return 0;
}
