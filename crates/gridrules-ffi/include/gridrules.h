/* Made by `cargo xtask generate` from the Rust types. Do not edit. */

#ifndef GRIDRULES_H
#define GRIDRULES_H

/**
 * A table of open games. Calls on one engine take turns, so any thread may make them.
 */
typedef struct GridrulesEngine GridrulesEngine;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Opens an engine with no games. The result is never NULL; give it to `gridrules_close` when done.
 */
struct GridrulesEngine *gridrules_open(void);

/**
 * Answers a JSON-RPC 2.0 request or batch. Both messages are NUL-terminated UTF-8.
 *
 * The reply is never NULL; give it to `gridrules_free` when done. A notification gets an empty one.
 * A NULL argument, bad UTF-8 or a bug in the engine gets an error reply.
 *
 * # Safety
 * `engine` is NULL or open, and `request` is NULL or NUL-terminated.
 */
char *gridrules_call(struct GridrulesEngine *engine, const char *request);

/**
 * Frees a reply. NULL is ignored.
 *
 * # Safety
 * `reply` is NULL, or came from `gridrules_call` and is not used again.
 */
void gridrules_free(char *reply);

/**
 * Closes an engine and all its games. Its replies stay valid. NULL is ignored.
 *
 * # Safety
 * `engine` is NULL, or is open and not used again by any thread.
 */
void gridrules_close(struct GridrulesEngine *engine);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* GRIDRULES_H */
