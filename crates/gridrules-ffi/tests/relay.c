/* Answers a request a line, for the golden transcripts. */

#include <gridrules.h>
#include <stdio.h>

int main(void) {
    static char request[1 << 20];
    GridrulesEngine *engine = gridrules_open();
    while (fgets(request, sizeof request, stdin)) {
        char *reply = gridrules_call(engine, request);
        puts(reply);
        gridrules_free(reply);
    }
    gridrules_close(engine);
    return 0;
}
