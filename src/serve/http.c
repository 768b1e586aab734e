#include "serve/http.h"

#include "serve/page.h"
#include "serve/routes.h"

#include <errno.h>
#include <fcntl.h>
#include <microhttpd.h>
#include <netinet/in.h>
#include <sys/random.h>

#define API_PREFIX "/api/"
#define UPLOAD_ROUTE API_PREFIX "traces"

enum {
    MOST_UPLOAD_GB = 4,
    MOST_CONNECTIONS = 256,
    IDLE_CONNECTION_S = 60,
    CONNECTION_BYTES = 256 << 10,
};

static const char *const headers[][2] = {
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
     "img-src data: blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
     "frame-ancestors 'none'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "no-referrer"},
    {"Cache-Control", "no-store"},
};

/* What lasts between the library's calls for one request. */
struct exchange {
    FILE *upload;
    const char *upload_path;
    int upload_errno;
};

static enum MHD_Result send_response(struct MHD_Connection *connection, enum status status,
                                     struct MHD_Response *response, const char *type)
{
    memory_checked(response);
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, type);
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        MHD_add_response_header(response, headers[i][0], headers[i][1]);
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result send_reply(struct MHD_Connection *connection, struct reply reply)
{
    return send_response(
        connection, reply.status,
        MHD_create_response_from_buffer(reply.length, reply.json, MHD_RESPMEM_MUST_FREE),
        "application/json");
}

static const char *header(struct MHD_Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static const char *argument(struct MHD_Connection *connection, const char *name)
{
    const char *value = MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, name);
    return value ? value : "";
}

/* Another site can point its own name at loopback. The port may be a tunnel's. */
static bool names_loopback(const char *host)
{
    static const char *const names[] = {"127.0.0.1", "localhost", "[::1]"};
    for (size_t i = 0; host && i < COUNT_OF(names); i++) {
        if (strncasecmp(host, names[i], strlen(names[i])) != 0)
            continue;
        const char *rest = host + strlen(names[i]);
        return !*rest || (*rest == ':' && !rest[1 + strspn(rest + 1, "0123456789")]);
    }
    return false;
}

/* It takes as long wherever the first difference is. */
static bool is_token(const struct server *server, const char *given)
{
    if (strlen(given) != strlen(server->token))
        return false;
    unsigned difference = 0;
    for (size_t i = 0; server->token[i]; i++)
        difference |= (unsigned char)(given[i] ^ server->token[i]);
    return !difference;
}

static struct reply start_upload(const struct server *server, struct MHD_Connection *connection,
                                 struct exchange *exchange)
{
    const char *length = header(connection, MHD_HTTP_HEADER_CONTENT_LENGTH);
    if (!length || header(connection, MHD_HTTP_HEADER_TRANSFER_ENCODING))
        return reply_of_failure(STATUS_BAD_REQUEST, "an upload needs a Content-Length");
    if (strtod(length, NULL) > MOST_UPLOAD_GB * 1e9)
        return reply_of_failure(
            STATUS_TOO_LARGE,
            "an upload may have %d GB; open a larger file with: strandprof view FILE",
            MOST_UPLOAD_GB);
    if (viewer_subject(server->viewer, MOST_SUBJECTS - 1))
        return reply_of_failure(STATUS_TOO_LARGE, TOO_MANY_SUBJECTS, MOST_SUBJECTS);
    struct error error;
    exchange->upload = viewer_new_file(server->viewer, argument(connection, "name"),
                                       &exchange->upload_path, &error);
    return exchange->upload ? (struct reply){.status = STATUS_OK}
                            : reply_of_failure(STATUS_BROKEN, "%s", error.message);
}

/* Decides on the headers alone, before any of the body is read. */
static struct reply admit(const struct server *server, struct MHD_Connection *connection,
                          const char *url, const char *method, struct exchange *exchange)
{
    if (!names_loopback(header(connection, MHD_HTTP_HEADER_HOST)))
        return reply_of_failure(STATUS_FORBIDDEN, "the viewer answers only to localhost");
    if (!is_token(server, argument(connection, "token")))
        return reply_of_failure(STATUS_FORBIDDEN, "the token is missing or wrong; use the whole "
                                                  "URL that strandprof view printed");
    if (strcmp(method, MHD_HTTP_METHOD_POST) == 0 && strcmp(url, UPLOAD_ROUTE) == 0)
        return start_upload(server, connection, exchange);
    if (strcmp(method, MHD_HTTP_METHOD_GET) != 0 && strcmp(method, MHD_HTTP_METHOD_HEAD) != 0)
        return reply_of_failure(STATUS_WRONG_METHOD, "only " UPLOAD_ROUTE " takes more than GET");
    if (strcmp(url, "/") != 0 && strncmp(url, API_PREFIX, strlen(API_PREFIX)) != 0)
        return reply_of_failure(STATUS_NOT_FOUND,
                                "the viewer serves its page and " API_PREFIX " alone");
    return (struct reply){.status = STATUS_OK};
}

static struct reply finish_upload(const struct server *server, struct exchange *exchange)
{
    if (fclose(exchange->upload) != 0)
        exchange->upload_errno = errno;
    exchange->upload = NULL;
    if (!exchange->upload_errno)
        return route_open_upload(server->viewer, exchange->upload_path);
    remove(exchange->upload_path);
    return reply_of_failure(STATUS_BROKEN, "%s: %s", exchange->upload_path,
                            strerror(exchange->upload_errno));
}

typedef VECTOR(struct parameter) parameter_vector;

static enum MHD_Result add_parameter(void *parameters, enum MHD_ValueKind kind, const char *name,
                                     const char *value)
{
    (void)kind;
    if (*name)
        vector_push((parameter_vector *)parameters, (struct parameter){name, value ? value : ""});
    return MHD_YES;
}

static struct reply ask_route(const struct server *server, struct MHD_Connection *connection,
                              const char *route)
{
    parameter_vector parameters = {0};
    MHD_get_connection_values(connection, MHD_GET_ARGUMENT_KIND, add_parameter, &parameters);
    int socket = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    struct reply reply = route_answer(
        server->viewer, &(struct query){route, parameters.items, parameters.count, socket});
    vector_free(&parameters);
    return reply;
}

/* The library calls this for the headers, for each piece of the body, and once more at its end. */
static enum MHD_Result handle(void *context, struct MHD_Connection *connection, const char *url,
                              const char *method, const char *version, const char *body,
                              size_t *body_bytes, void **state)
{
    (void)version;
    const struct server *server = context;
    struct exchange *exchange = *state;
    if (!exchange) {
        *state = memory_zeroed(1, sizeof *exchange);
        struct reply refusal = admit(server, connection, url, method, *state);
        return refusal.status == STATUS_OK ? MHD_YES : send_reply(connection, refusal);
    }
    if (*body_bytes) {
        if (exchange->upload && fwrite(body, 1, *body_bytes, exchange->upload) != *body_bytes)
            exchange->upload_errno = errno;
        *body_bytes = 0;
        return MHD_YES;
    }
    if (strcmp(url, "/") == 0)
        return send_response(connection, STATUS_OK,
                             MHD_create_response_from_buffer(
                                 strlen(viewer_page), (void *)viewer_page, MHD_RESPMEM_PERSISTENT),
                             "text/html; charset=utf-8");
    struct reply reply = exchange->upload ? finish_upload(server, exchange)
                                          : ask_route(server, connection, url + strlen(API_PREFIX));
    /* Setting it anew restarts it, so the time that an answer took does not count as idle. */
    MHD_set_connection_option(connection, MHD_CONNECTION_OPTION_TIMEOUT, 0U);
    MHD_set_connection_option(connection, MHD_CONNECTION_OPTION_TIMEOUT,
                              (unsigned)IDLE_CONNECTION_S);
    return send_reply(connection, reply);
}

static void end_exchange(void *context, struct MHD_Connection *connection, void **state,
                         enum MHD_RequestTerminationCode code)
{
    (void)context;
    (void)connection;
    (void)code;
    struct exchange *exchange = *state;
    if (exchange && exchange->upload) {
        fclose(exchange->upload);
        remove(exchange->upload_path);
    }
    free(exchange);
}

/* Sets errno on failure. */
static int listen_on(unsigned port, uint16_t *taken)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (listener < 0)
        return -1;
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (bind(listener, (struct sockaddr *)&address, sizeof address) == 0 &&
        listen(listener, SOMAXCONN) == 0 &&
        getsockname(listener, (struct sockaddr *)&address, &(socklen_t){sizeof address}) == 0) {
        *taken = ntohs(address.sin_port);
        return listener;
    }
    int failure = errno;
    close(listener);
    errno = failure;
    return -1;
}

bool server_start(struct server *server, struct viewer *viewer, unsigned port, unsigned port_count,
                  struct error *error)
{
    *server = (struct server){.viewer = viewer};
    uint8_t secret[TOKEN_BYTES];
    if (getentropy(secret, sizeof secret) != 0)
        return error_from_errno(error, "cannot make a token");
    for (size_t i = 0; i < sizeof secret; i++)
        snprintf(server->token + 2 * i, 3, "%02x", secret[i]);

    int listener = listen_on(port, &server->port);
    while (listener < 0 && errno == EADDRINUSE && --port_count && port < UINT16_MAX)
        listener = listen_on(++port, &server->port);
    if (listener < 0)
        return error_from_errno(error, "cannot listen on port %u", port);
    server->daemon = MHD_start_daemon(
        MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_ITC, 0, NULL, NULL,
        handle, server, MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_NOTIFY_COMPLETED,
        end_exchange, NULL, MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_CONNECTION_S,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BYTES, MHD_OPTION_END);
    return server->daemon || error_from_errno(error, "cannot start the server");
}

void server_stop(struct server *server)
{
    MHD_stop_daemon(server->daemon);
}
